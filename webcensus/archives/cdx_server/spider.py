"""Ask the one server that the user named, as politely as a crawl asks any other."""

from dataclasses import dataclass, field, replace
from itertools import count
from typing import Self

from webcensus.archives.cdx_server.downloads import Download
from webcensus.archives.cdx_server.paging import NoIndex, Position, after, page_url, query_url
from webcensus.archives.filters import Filters
from webcensus.archives.options import ImportOptions
from webcensus.errors import Refused
from webcensus.fetch.job import Job
from webcensus.fetch.options import FetchOptions
from webcensus.fetch.probes import ProbeSession
from webcensus.fetch.spider import ProbeSpider
from webcensus.lists.columns import Columns
from webcensus.lists.seeds import read_seeds
from webcensus.store.census import Census
from webcensus.store.rows import Capture, Kind
from webcensus.web import limits
from webcensus.web.media import HTML_TYPES
from webcensus.web.outcomes import Outcome, is_settling
from webcensus.web.patterns import RequestRules
from webcensus.web.sites import is_under
from webcensus.web.urls import host_of

_TRIES = 4
_CAUSES = {
    Outcome.ROBOTS_DISALLOWED: "its robots.txt forbids the request",
    Outcome.HOST_RESTING: "it asks for a long rest",
    Outcome.TIMEOUT: "it took longer than --timeout",
    Outcome.TIME_CAP: "it took longer than --timeout",
    Outcome.REDIRECT: "it redirects to another server, which you may name instead",
} | dict.fromkeys(
    (Outcome.BODY_CAP, Outcome.UNPACKED_CAP),
    f"one answer is over {limits.INDEX_BYTES // limits.MIB} MiB; ask for less, with a narrower --within",
)


@dataclass
class IndexJob(Job):
    downloads: list[Download] = field(default_factory=list)
    filters: str = ""

    @classmethod
    def of(cls, census: Census, given: ImportOptions, filters: Filters) -> Self:
        assert given.cdx_server
        # The server was typed by the user, so the guard treats it as a seed. It is never landed as one.
        seeds, credentials, _ = read_seeds([given.cdx_server], (), Columns(()))
        if not seeds[0].url.startswith(("http://", "https://")):
            raise Refused("--cdx-server takes an http or https URL, such as http://localhost:8080/my-collection/cdx.")
        if not filters.within:
            raise Refused("Say which domain to ask --cdx-server for, such as --within a.example.")
        options = FetchOptions.given(given.model_dump(include=set(FetchOptions.model_fields), exclude_unset=True))
        job = cls("import", census, options.over(census.options()), seeds, credentials, filters=str(filters))
        for domain in filters.within:
            if not any(is_under(domain, other) for other in filters.within if other != domain):
                job.downloads.append(Download(census, query_url(seeds[0].url, domain, filters), domain))
        return job

    @property
    def server(self) -> str:
        """Without the query, which may hold a key."""
        return self.new_seeds[0].url.partition("?")[0]

    def recorded_options(self) -> dict[str, object]:
        return super().recorded_options() | {"cdx_server": self.server, "filters": self.filters, "files": 0}

    def check_the_parts(self) -> None:
        """The import that follows does."""


class IndexSession(ProbeSession):
    def open(self) -> None:
        super().open()
        self._rules = RequestRules((), ["*"])  # the census's rules are for pages, and a resume key may hold any URL

    def land(self, capture: Capture) -> None:
        """The answer is imported from its file, and the query may hold the user's key."""
        url, target = (each and each.partition("?")[0] for each in (capture.url, capture.redirect_to))
        super().land(replace(capture, url=url or "", redirect_to=target, content=None, response_headers=None))


class IndexSpider(ProbeSpider):
    name = "cdx_server"

    @classmethod
    def session_class_for(cls, job: Job) -> type[ProbeSession]:
        return IndexSession

    async def probe(self, session: ProbeSession, job: IndexJob) -> None:
        session.advice = "The same command goes on."
        for download in job.downloads:
            try:
                await _fetch(session, download)
            except NoIndex as fault:
                session.findings.append(f"Cannot read all of {download.domain} from {job.server}: {fault}.")
                break
        session.is_offline = bool(session.outcomes) and not session.has_heard_a_server


async def _fetch(session: ProbeSession, download: Download) -> None:
    position = download.position()
    while not position.is_done:
        answer = await _answer_to(session, page_url(download.query, position))
        if answer.status == 400 and position.way == "first":  # as a Wayback without numbered pages answers
            position, page = Position("key"), b""
        else:
            position, page = after(download.query, position, _content_of(answer))
        download.go_on(position, page)
        session.done, session.planned = position.page, position.pages or position.page + 1


async def _answer_to(session: ProbeSession, url: str) -> Capture:
    """The wait between tries comes on top of the host's own, which a Retry-After sets."""
    for tries in count(1):
        answer = (await session.follow(url, lambda target: host_of(target) == host_of(url), Kind.INDEX))[-1]
        is_lasting = is_settling(answer.outcome, answer.status) or answer.outcome is Outcome.HOST_RESTING
        if is_lasting or tries == _TRIES or not await session.wait_to_try_again(url, tries):
            break
    return answer


def _content_of(answer: Capture) -> bytes:
    if answer.status == 404 and answer.media_type not in HTML_TYPES:  # Common Crawl's way to say that it has none
        return b""
    if answer.outcome is Outcome.OK:
        return answer.content or b""
    if answer.outcome is Outcome.ERROR_STATUS:
        raise NoIndex(f"it answers with status {answer.status}")
    raise NoIndex(_CAUSES.get(answer.outcome) or f"the request ended as {answer.outcome}")
