"""Why pages, sites and records were left out, in plain words."""

from webcensus.archives.readers.records import Skip
from webcensus.web.outcome_words import REASONS
from webcensus.web.outcomes import Outcome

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
    "no_entrance": "only dead URLs lead into it",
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
