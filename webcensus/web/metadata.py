"""What a page says of itself: its description and its date."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from webcensus.web import limits
from webcensus.web.elements import Elements

# In the order of trust.
_DESCRIPTIONS = ("description", "og:description", "twitter:description", "dc.description", "dcterms.description")
_DATES = (
    "article:modified_time", "og:updated_time", "datemodified", "dcterms.modified", "dc.date.modified", "last-modified",
    "article:published_time", "datepublished", "dcterms.issued", "dc.date.issued", "dcterms.date", "dc.date", "date",
)  # fmt: skip
_JSON_DATE = re.compile(r'"(date(?:Modified|Published))"\s*:\s*"([^"]{8,40})"')
_FIRST_YEAR = 1991  # of the web. An earlier date is a default, or that of the thing described


def statements_in(elements: Elements) -> dict[str, str]:
    """By their names in lower case: meta tags, Open Graph, microdata and the dates of JSON-LD. The first one stands."""
    return {name.lower(): value for name, value in reversed(list(_statements(elements))) if name and value}


def description_in(statements: dict[str, str]) -> str | None:
    given = (" ".join(statements[name].split()) for name in _DESCRIPTIONS if name in statements)
    return next(filter(None, given), "")[: limits.TITLE_LENGTH] or None


def date_in(statements: dict[str, str]) -> datetime | None:
    """When it was last changed, or failing that published."""
    return next(filter(None, (_moment(statements[name].strip()) for name in _DATES if name in statements)), None)


def _statements(elements: Elements) -> Iterator[tuple[str | None, str | None]]:
    for node in elements["meta"]:
        get = node.attributes.get
        yield get("name") or get("property") or get("itemprop") or get("http-equiv"), get("content")
    for node in elements["script"]:
        if node.attrs.get("type") == "application/ld+json":
            yield from _JSON_DATE.findall(node.text())
    for node in elements["time"]:
        yield node.attrs.get("itemprop"), node.attrs.get("datetime")


def _moment(text: str) -> datetime | None:
    """ISO 8601, or HTTP's form. `03/04/2020` could be either of two days, and is neither."""
    try:
        moment = datetime.fromisoformat(text) if text[:4].isdigit() else parsedate_to_datetime(text)
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
    return moment if moment.year >= _FIRST_YEAR else None
