"""Fetch one page of the sample, render it with all that it loads, and note what its scripts added."""

from collections import Counter

from webcensus.estimate.pages.job import DrawnPage
from webcensus.estimate.rows import Loaded, SampledPage
from webcensus.fetch.probes import ProbeSession
from webcensus.pipelines.read import ReadPipeline
from webcensus.render.loader import Loader
from webcensus.render.reading import rendered_capture
from webcensus.render.renderer import Renderer
from webcensus.render.requests import Load
from webcensus.store.rows import Capture
from webcensus.web.links import INVALID
from webcensus.web.media import HTML_TYPES
from webcensus.web.outcomes import Outcome, is_passing
from webcensus.web.sites import site_of
from webcensus.web.urls import host_of, is_fetchable
from webcensus.web.words import words_in


class PageMeasurer:
    def __init__(self, session: ProbeSession, renderer: Renderer, loader: Loader, reader: ReadPipeline) -> None:
        self.leads: dict[str, None] = {}  # URLs that only scripts link to, and that a crawl might follow
        self._session, self._renderer, self._loader, self._reader = session, renderer, loader, reader

    async def measure(self, page: DrawnPage) -> SampledPage:
        served = await self._served(page.url)
        row = SampledPage(self._session.run.id, *page, served.capture_id)
        if not served.is_page or served.is_truncated:
            return row
        if served.media_type not in HTML_TYPES or not served.url.startswith("http"):
            return row._replace(scripted_words=0)
        rendering = await self._renderer.render(served, self._loader.fetch, with_media=True)
        drawn = None if rendering.html is None else await rendered_capture(served, rendering, self._reader)
        if drawn is None or drawn.body is None:
            return row._replace(fault=rendering.fault or "the rendered document is too large to read")
        drawn.is_requested = False  # the request is that of the served page
        self._session.run.add(drawn, "probes")
        before = {link.key or link.url for link in served.links} | {drawn.url}
        added = [link for link in drawn.links if link.kind != INVALID and (link.key or link.url) not in before]
        if not drawn.is_nofollow:
            self.leads |= dict.fromkeys(link.url for link in added if not link.is_nofollow and is_fetchable(link.url))
        return row._replace(
            scripted_words=words_added(served.text or "", drawn.text or ""),
            scripted_urls=tuple(dict.fromkeys(link.url for link in added)),
            loads=tuple({load.request.url: _loaded(load) for load in rendering.loads}.values()),
        )

    async def _served(self, url: str) -> Capture:
        """At the end of its redirects within its site. A failure that may pass gets a second try."""

        def is_on_its_site(target: str) -> bool:
            return site_of(host_of(target)) == site_of(host_of(url))

        end = (await self._session.follow(url, is_on_its_site, with_refreshes=False))[-1]
        if is_passing(end.outcome, end.status) and await self._session.wait_to_try_again(end.url):
            return (await self._session.follow(url, is_on_its_site, with_refreshes=False))[-1]
        return end


def words_added(served: str, rendered: str) -> int:
    """The words of the rendered text that the served one lacks, each as often as it lacks them."""
    return words_in(" ".join((Counter(rendered.split()) - Counter(served.split())).elements()))


def _loaded(load: Load) -> Loaded:
    request, answer = load
    size = answer.bytes if answer.outcome is Outcome.OK or answer.is_truncated else None
    return Loaded(request.url, request.kind, answer.outcome, answer.status, size)
