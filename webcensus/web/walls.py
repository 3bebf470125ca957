"""Tell a wall from a page: a challenge, a bot puzzle, a rate-limit page or a captive portal.

The signs that one answer can show are here. `walls.sql` adds what only several answers show, and reads the marks
that these functions leave. The phrases are model-labelled.
"""

import re
from collections.abc import Mapping
from hashlib import sha256
from importlib.resources import files

import re2

from webcensus.web.page_fields import PageFields
from webcensus.web.soft_errors import looks_like_bad_news

WALL, LOGIN, NOTICE, BARE = "wall", "login", "notice", "bare"
SHORT_WORDS = 150
TEMPORARY_REDIRECTS = (302, 303, 307)

_VENDOR_WORDS = 400  # some explain themselves at length
_SHORT_LETTERS = 3000
_PLEA_WORDS = 80
_FEW_LINKS = 4
# Sent only with a challenge. Headers such as `cf-ray` and `x-iinfo` come with every page that the vendor serves.
_HEADERS = {
    "x-amzn-waf-action": ("challenge", "captcha"),
    "cf-mitigated": ("challenge",),
    "x-vercel-mitigated": ("challenge", "deny"),
    "sg-captcha": ("challenge",),
}
_NETWORK_AUTHENTICATION_REQUIRED = 511  # RFC 6585
_ACCEPTED = 202  # to a GET: "not yet", which is how challenges keep out of caches
_VENDOR_URL = re.compile(
    r"^https?://(?:(?:validate\.perfdrive|[a-z]+\.captcha-delivery)\.com/|[^/]*/(?:\.well-known/sgcaptcha/"
    r"|\.within\.website/|cdn-cgi/challenge-platform/|_Incapsula_Resource|sorry/index\?|showcaptcha\?))"
)
# A whole segment of a path, or the first label of a host.
_LOGIN_URL = r"/(log-?[io]n|sign[-_]?in|sso|saml2?|oauth2?|consent|captcha|captive)([/.?;]|$)"
_VENDOR_MARKUP = re2.compile(  # many times as quick as `re` on alternatives
    r"window\._cf_chl_opt|window\.gokuProps|_Incapsula_Resource\?(?:CWUDNSAI|SWUDNSAI)|sucuri_cloudproxy_js"
    r"""|id=["'](?:px-captcha|anubis_challenge|sec-if-cpt-container)["']|captcha-delivery\.com/[ci]\.js"""
    r"|/\.well-known/(?:sgcaptcha|ddos-guard/js-challenge)/|<WISPAccessGatewayParam"
)
_PLEA = re.compile(
    r"^just a moment(?:\.|…)|checking (?:your browser|if the site connection)|^access denied|^too many requests"
    r"|(?:verify|verifying|confirm|prove|making sure) (?:that )?you(?: a|.)re (?:an? )?(?:human|not a (?:ro)?bot)"
    r"|are you (?:a (?:ro)?bot|(?:a )?human)\b|unusual traffic|^(?:human|bot) verification|^pardon our interruption"
    r"|(?:request|requested url) (?:was |has been )?(?:blocked|rejected)|incapsula incident id"
    r"|(?:complete|solve|enter) (?:the|this) (?:re)?(?:captcha|security check)|^captcha(?: required| check|\n)"
    r"|rate limit (?:exceeded|reached)|you(?: are|.re| have been) (?:being )?rate.limited",
    re.M,
)
_HAS_ITS_OWN_BUSINESS = re.compile(r"""<(?:textarea|article|time)\b|type=["']?email""", re.I)
_PORTAL = re.compile(
    r"captive portal|(?:free|guest|hotel|public) wi-?fi|(?:connect to|access) the internet"
    r"|(?:wi-?fi|hotspot|network|guest) (?:log-?in|sign.?in|access)"
    r"|(?:(?:log|sign) ?(?:in|on)|accept the terms).{0,40} (?:wi-?fi|network|internet)"
)
_FAREWELL = re.compile(
    r"(?:has|have|.ve) (?:now |permanently )?(?:moved|closed|shut down|ceased)|is (?:now |permanently )?closed"
    r"|account (?:has been )?suspended|^it works|^welcome to nginx|default (?:web ?site )?page"
)
_STEADY_WORD = re.compile(r"\b[^\W\d_]+\b")  # ids and times, which have digits, change with each answer


def is_wall_head(status: int | None, headers: Mapping[str, str], target: str | None) -> bool:
    """`target` is where the answer redirects to."""
    if status == _NETWORK_AUTHENTICATION_REQUIRED or (target and _VENDOR_URL.match(target)):
        return True
    return any(
        name in headers and headers[name].rpartition("\n")[2].strip().lower() in values
        for name, values in _HEADERS.items()
    )


def is_wall_body(status: int | None, page: PageFields) -> bool:
    return page.stand_in == WALL or (status == _ACCEPTED and (page.words or 0) < SHORT_WORDS)


def is_wall_error(body: bytes) -> bool:
    """For the start of an error's body. Only a vendor's mark counts, since any 403 may say "Access denied"."""
    return _VENDOR_MARKUP.search(body.decode("latin-1")) is not None


def may_be_a_portal(url: str, page: PageFields) -> bool:
    """Whether `walls.sql` could take back a redirect that ends here."""
    is_short = (page.words or 0) < SHORT_WORDS
    return page.stand_in in (LOGIN, BARE) or bool(is_short and (page.refresh_to or re.search(_LOGIN_URL, url.lower())))


def note_stand_in(page: PageFields, markup: str) -> None:
    """Say what a short page may stand in for, and give it a hash that other copies of it share."""
    words = page.words or 0
    if words < SHORT_WORDS:
        said = f"{page.title or ''}\n{page.text}"[:_SHORT_LETTERS].lower()
        # A wall may repeat the URL that was asked for.
        steady = _STEADY_WORD.findall(" ".join(w for w in said.split() if "/" not in w) if "/" in said else said)
        page.short_text_hash = sha256(" ".join(steady).encode(errors="replace")).hexdigest()[:16]
        page.stand_in = _stand_in(page, said, markup)
    if words < _VENDOR_WORDS and _has_vendor_markup(markup, page):
        page.stand_in = WALL


def _stand_in(page: PageFields, said: str, markup: str) -> str | None:
    is_bare = len(set(page.links.urls)) <= _FEW_LINKS
    is_brief = is_bare and (page.words or 0) < _PLEA_WORDS
    if is_brief and _PLEA.search(said) and not page.has_password_field and not _HAS_ITS_OWN_BUSINESS.search(markup):
        return WALL
    if looks_like_bad_news(page.title, page.text) or _FAREWELL.search(said):
        return NOTICE
    if is_bare and (page.has_password_field or _PORTAL.search(said) or _PLEA.search(said)):
        return LOGIN
    return BARE if is_bare else None


def _has_vendor_markup(markup: str, page: PageFields) -> bool:
    """Not where a page about walls quotes it."""
    found = _VENDOR_MARKUP.search(markup[:100_000]) if page.scripts or page.words == 0 or not page.links else None
    return found is not None and found[0] not in (page.text or "")


MACROS = {
    "names_a_login(url)": f"regexp_matches(lower(url), '{_LOGIN_URL}')",
    "is_private(host)": r"regexp_matches(host, '^(10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01]))\.\d+\.\d+(:|$)')",
    # For rows from before these signs were known, and for lines of an index.
    "shows_a_wall(outcome, status, target, stand_in, words)": f"""
        outcome = 'wall' or stand_in = '{WALL}' or status = {_NETWORK_AUTHENTICATION_REQUIRED}
        or (status = {_ACCEPTED} and coalesce(words, 0) < {SHORT_WORDS})
        or regexp_matches(target, '{_VENDOR_URL.pattern}')
    """,
    "walls_among(answers)": "table " + files(__package__).joinpath("walls.sql").read_text(),
}
