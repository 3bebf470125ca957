"""The lasting options that several features read. One that only a crawl reads is declared in `crawl/options.py`."""

import re
from ipaddress import ip_network
from typing import Annotated, Any, Literal, Self
from unicodedata import category

from pydantic import AfterValidator, ConfigDict, Field

from webcensus.options import ANY_CASE, AS_TEXTS, AS_WORDS, CommandOptions, Mark, Model, option
from webcensus.web import limits
from webcensus.web.patterns import checked_pattern
from webcensus.web.replay import replay_prefix
from webcensus.web.typed import typed_url
from webcensus.web.urls import absolute_url, host_of, path_of

_EMAIL = re.compile(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+", re.ASCII)
_TITLE_LENGTH = 200
A_SUFFIX = "the end of a host name, such as gov.uk"
_RULE = (Mark.LASTING, Mark.ADDED, Mark.AGREED)
A_PATTERN = "a domain, the start of a URL, or a pattern such as a.example/*?sort=*"


def _suffix(text: str) -> str:
    url = typed_url(text.lstrip("*.")).url
    if path_of(url) != "/":
        raise ValueError
    return host_of(url)


def _contact(text: str | None) -> str | None:
    text = (text or "").strip().removeprefix("mailto:")
    if not text or _EMAIL.fullmatch(text):
        return text or None
    url = absolute_url(text)
    if url is None or not url.startswith(("http://", "https://")):
        raise ValueError
    return url


def _title(text: str | None) -> str | None:
    title = " ".join((text or "").split())
    if len(title) > _TITLE_LENGTH or any(category(letter) in ("Cc", "Cs") for letter in title):
        raise ValueError
    return title or None


def _replay(text: str | None) -> str | None:
    return replay_prefix(text) if text else None


ScopeKind = Annotated[Literal["site", "host", "prefix", "web"], ANY_CASE]
Suffixes = Annotated[tuple[Annotated[str, AfterValidator(_suffix)], ...], AS_WORDS]
UrlPatterns = Annotated[tuple[Annotated[str, AfterValidator(checked_pattern)], ...], AS_TEXTS]
_Network = Annotated[str, AfterValidator(lambda text: str(ip_network(text, strict=False)))]


class Politeness(Model):
    delay: float = option(
        1.0, "SECONDS", "From the end of one answer to the next request to that host.",
        Mark.LASTING, Mark.AGREED, least=0,
    )  # fmt: skip
    contact: Annotated[str | None, AfterValidator(_contact)] = option(
        None, "URL_OR_EMAIL", "How site owners can reach you; goes into the User-Agent.",
        Mark.LASTING, takes="an email address or an http(s) URL",
    )  # fmt: skip
    allow_network: Annotated[tuple[_Network, ...], AS_WORDS] = option(
        (), "CIDR", "A private or loopback network that may be fetched.",
        Mark.LASTING, takes="a network, such as 10.1.0.0/16",
    )  # fmt: skip
    timeout: float = option(60.0, "SECONDS", "The longest that one request may take.", Mark.LASTING, least=0.01)


class Scoped(Model):
    """A scope that holds for one run."""

    scope: ScopeKind = option("site", "", "Where it may go.")
    within: Suffixes = option((), "SUFFIX", "Go to any site under this suffix.", takes=A_SUFFIX)

    def changes(self) -> dict[str, Any]:
        """Suffixes alone open the whole web under them, and a scope alone takes back earlier suffixes."""
        given = super().changes()
        if self.within:
            return {"scope": "web", **given}
        return {"within": (), **given} if "scope" in given else given


class Bounds(Scoped):
    scope: ScopeKind = option("site", "", "What belongs to a seed.", Mark.LASTING, Mark.AGREED)
    within: Suffixes = option(
        (), "SUFFIX", "Crawl any site under this suffix.", Mark.LASTING, Mark.AGREED, takes=A_SUFFIX
    )
    max_pages_per_site: int = option(limits.PAGES_A_SITE, "N", "", Mark.LASTING, Mark.AGREED, least=1)
    max_depth: int = option(limits.DEPTH, "N", "Clicks from a seed.", Mark.LASTING, Mark.AGREED, least=0)


class UrlRules(Model):
    exclude: UrlPatterns = option((), "PATTERN", "Leave these URLs out.", *_RULE, takes=A_PATTERN)
    follow: UrlPatterns = option(
        (), "PATTERN", "Fetch these though they look like a trap or an action, or are linked with rel=nofollow.",
        *_RULE, takes=A_PATTERN,
    )  # fmt: skip
    ignore_param: Annotated[tuple[Annotated[str, Field(pattern=r"^[^=&?#]+$")], ...], AS_WORDS] = option(
        (), "NAME", "URLs that differ only in this parameter are one.", *_RULE, takes="a name, such as sort"
    )


class Grouping(Model):
    site_rule: Annotated[Literal["suffix", "1996", "host"], ANY_CASE] = option(
        "suffix", "", "How hosts group into sites.", Mark.LASTING
    )


class Presentation(Model):
    period: Annotated[Literal["year", "quarter", "month"], ANY_CASE] = option(
        "year", "", "The periods that imported captures fall into.", Mark.LASTING
    )
    title: Annotated[str | None, AfterValidator(_title)] = option(
        None, "TEXT", "The name of the report. '' takes it back.",
        Mark.LASTING, takes=f"a line of up to {_TITLE_LENGTH} characters",
    )  # fmt: skip
    replay: Annotated[str | None, AfterValidator(_replay)] = option(
        None, "PREFIX", "Link captures to this pywb collection or Wayback Machine. '' takes it back.",
        Mark.LASTING, takes="what stands before the timestamp, such as http://localhost:8080/my-collection/",
    )  # fmt: skip


class BuildOptions(Grouping, Presentation, CommandOptions):
    skip: Annotated[tuple[Annotated[Literal["search", "atlas"], ANY_CASE], ...], AS_WORDS] = option(
        (), "search,atlas", "Leave these out, until the next build.", takes="search, atlas or both"
    )
    accept_loss: bool = option(False, "", "Do without the parts of raw/ that are missing or damaged, for good.")
    select: str | None = option(None, "MODEL", "Only try this model of yours, and show its first rows.")


class Options(Grouping, Presentation, Politeness, UrlRules, Bounds):
    """What `census.json` holds. A feature's own lasting options pass through unread."""

    model_config = ConfigDict(extra="allow")

    def updated(self, options: Model) -> Self:
        return self.model_validate(
            self.model_dump() | options.over(self).marked(Mark.LASTING) | options.marked(Mark.ADDED)
        )
