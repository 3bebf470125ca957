"""Outcomes in plain words, for the terminal and the report."""

from webcensus.archives.readers.records import Skip
from webcensus.web.outcomes import Outcome

REASONS: dict[str, str] = {
    "not_yet_fetched": "not yet fetched",
    "not_in_archive": "not in the archives",
    "soft_404": "an error page sent as a success",
    Outcome.UNRESOLVED_REVISIT: "revisit whose original is not held",
    Outcome.OK: "answered",
    Outcome.NOT_MODIFIED: "not modified",
    Outcome.REDIRECT: "redirect",
    Outcome.ERROR_STATUS: "error status",
    Outcome.WALL: "behind a challenge, a login or a portal",
    Outcome.OWN_OUTAGE: "this machine's own resolver, network or limits failed",
    Outcome.NO_SUCH_HOST: "no such host name",
    Outcome.DNS_FAILURE: "the resolver failed",
    Outcome.REFUSED: "connection refused",
    Outcome.UNREACHABLE: "no route to the host",
    Outcome.TIMEOUT: "no answer in time",
    Outcome.TLS_FAILURE: "certificate or TLS failure",
    Outcome.CONNECTION_LOST: "connection lost",
    Outcome.BAD_ANSWER: "malformed answer",
    Outcome.PROXY_FAILURE: "the proxy failed",
    Outcome.INTERRUPTED: "interrupted",
    Outcome.HOST_RESTING: "its host is owed a long rest",
    Outcome.ROBOTS_DISALLOWED: "disallowed by robots.txt",
    Outcome.ROBOTS_UNAVAILABLE: "robots.txt could not be read",
    Outcome.ADDRESS_GUARDED: "private address, outside --allow-network",
    Outcome.PORT_GUARDED: "port of another kind of service",
    Outcome.NEEDS_CONTACT: "sitemap on another site, which needs --contact",
    Outcome.NOT_REQUESTABLE: "cannot be requested",
    Outcome.DROPPED: "dropped by your own middleware",
    Outcome.NOFOLLOW: "not requested: linked with rel=nofollow",
    Outcome.ACTION: "not requested: it would act, as a logout does",
    Outcome.EXCLUDED: "not requested: --exclude, or forgotten",
    Outcome.TRAP: "not requested: in a trap",
    Outcome.IGNORED_PARAMETER: "not requested: the same page with another parameter",
    Outcome.BODY_CAP: "cut at the size limit",
    Outcome.UNPACKED_CAP: "cut at the size limit when unpacked",
    Outcome.TIME_CAP: "cut at --timeout",
    Outcome.PARSE_CAP: "too slow or too large to parse",
    Outcome.RENDER_CAP: "could not be rendered",
    Outcome.SCRIPT_FAILURE: "its scripts or their data could not be fetched",
    Outcome.LINK_CAP: "cut at the limit on links",
    Outcome.PARTIAL_BODY: "the server sent only a part",
    Outcome.UNREADABLE: "damaged body",
    Outcome.REDIRECT_LOOP: "redirect loop",
    Outcome.HOP_CAP: "too many redirects",
    Outcome.URL_LENGTH_CAP: "URL too long",
    Outcome.SEGMENT_CAP: "endlessly repeating path",
    Outcome.DEPTH_CAP: "beyond --max-depth",
    Outcome.SITE_CAP: "site at --max-pages-per-site",
    Outcome.RESOURCE_CAP: "past the limits on resources",
    Outcome.SITEMAP_CAP: "too many sitemaps on one site",
}

UNCOUNTED = {
    "trap": "only fills a trap",
    "soft_404": REASONS["soft_404"],
    "utility": "the site's machinery",
    "copy": "a copy of a page that counts",
}

INCOMPLETE = {
    "needs_scripts": "needs scripts",
    "blocked": "blocked",
    "unreachable": "could not be reached",
    "certificate": REASONS[Outcome.TLS_FAILURE],
    "cap": "stopped at a cap",
    "not_yet_fetched": REASONS["not_yet_fetched"],
    "not_in_archive": "some of it is not in the archives",
}

SKIPS: dict[str, str] = {
    Skip.BOOKKEEPING: "crawler bookkeeping (requests, metadata, DNS)",
    Skip.OTHER_SCHEME: "not http, https, ftp or gopher",
    Skip.OTHER_METHOD: "answer to POST or the like",
    Skip.DERIVED: "conversion, continuation or unknown type",
    Skip.EMPTY: "response with nothing in it",
    Skip.OUTSIDE_SUFFIX: "outside --within",
    Skip.EXCLUDED: "left out by --exclude",
    Skip.FORGOTTEN: "kept out by `forget`",
    Skip.OUTSIDE_DATES: "outside --from and --to",
    Skip.DAMAGED: "damaged",
}

STATUSES = {"elsewhere": "redirects elsewhere", "parked": "parked domain", "blocked": "blocks the crawler"}
