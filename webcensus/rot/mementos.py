"""Ask the archives that the user named, and no others, which copies they hold (RFC 7089)."""

from datetime import datetime
from urllib.parse import quote

from webcensus.fetch.probes import ProbeSession
from webcensus.rot.rows import Holding
from webcensus.store.rows import Capture, Kind, now
from webcensus.web.media import HTML_TYPES
from webcensus.web.outcomes import Outcome
from webcensus.web.timemaps import Memento, read_timemap
from webcensus.web.urls import absolute_url, host_of

URL_SLOT = "%7Burl%7D"  # `{url}`, as a URL's path spells it
_MOST_PAGES = 50
_MOST_ERRORS = 20


def name_of_archive(archive: str) -> str:
    """Without the query, which may hold a key."""
    return archive.partition("?")[0]


def timemap_url(archive: str, url: str) -> str:
    archive = archive.replace("{url}", URL_SLOT)
    if URL_SLOT not in archive:
        archive += URL_SLOT if archive.endswith(("/", "=")) else "/" + URL_SLOT
    is_in_query = "?" in archive.partition(URL_SLOT)[0]
    return absolute_url(archive.replace(URL_SLOT, quote(url, safe="") if is_in_query else url)) or archive


async def look_up(session: ProbeSession, round_id: str, archive: str, url: str, seen_at: datetime | None) -> Holding:
    def is_named(target: str) -> bool:
        return host_of(target) == host_of(archive)

    pages, ends = [timemap_url(archive, url)], []
    copies: set[Memento] = set()
    for page in pages:  # which grows as TimeMaps name further pages
        ends.append((await session.follow(page, is_named, Kind.TIMEMAP))[-1])
        timemap = read_timemap(ends[-1].body or b"", ends[-1].url)
        copies.update(timemap.mementos)
        further = [each for each in timemap.further_pages if is_named(each) and each not in pages]
        pages += further[: _MOST_PAGES - len(pages)]
    # A web page in place of a TimeMap says nothing of what is held.
    is_known = all(
        end.status == 404 or (end.outcome is Outcome.OK and end.media_type not in HTML_TYPES) for end in ends
    )
    is_known = is_known or bool(copies)
    # A TimeMap lists archived errors like any other capture, so the nearest are asked for until one is no error.
    wanted_at = seen_at or now()
    for copy in sorted(copies, key=lambda copy: (abs(copy.captured_at - wanted_at), copy))[:_MOST_ERRORS]:
        if not is_named(copy.url) or not _is_archived_error(
            (await session.follow(copy.url, is_named, Kind.TIMEMAP))[-1]
        ):
            break
        copies.remove(copy)
    return Holding(round_id, url, name_of_archive(archive), ends[0].capture_id, is_known, sorted(copies))


def _is_archived_error(answer: Capture) -> bool:
    """Without Memento-Datetime, an error is the archive's own (RFC 7089 4.5.5)."""
    return (answer.status or 0) >= 400 and "memento-datetime" in answer.headers
