"""The step of a crawl between reading a page and landing it, with `--render`.

A page lands only once it is rendered, so after a kill it is simply fetched again.
"""

import asyncio
from typing import Any

from webcensus.fetch.session import Session
from webcensus.pipelines.read import ReadPipeline
from webcensus.render.browser import Rendering
from webcensus.render.loader import Loader
from webcensus.render.reading import take_in
from webcensus.render.renderer import Renderer
from webcensus.store.rows import Capture, Kind
from webcensus.web.media import HTML_TYPES
from webcensus.web.outcomes import Outcome
from webcensus.web.shells import wants_rendering

_POLL_SECONDS = 0.2


class RenderPipeline:
    def __init__(self, spider: Any) -> None:
        self._crawler, self._mode = spider.crawler, spider.session.job.options.render
        self._session: Session = spider.session
        self._renderer, self._loader = Renderer(spider.settings), Loader(self._session)
        self._reader = ReadPipeline(spider)

    async def process_item(self, capture: Capture) -> Capture:
        if capture.redirect_to and "#" in capture.url:  # a browser takes the route along
            capture.redirect_to += capture.url[capture.url.index("#") :]
        if capture.content is not None and not capture.turn.visit.waiter:
            self._loader.keep(capture, {})
        if self._is_wanted(capture):
            self._session.hold(capture.turn)
            rendering = await self._render_unless_stopped(capture)
            if rendering:
                await take_in(capture, rendering, self._reader, is_first_try=not capture.turn.visit.tries)
            else:
                capture.outcome, capture.is_page = Outcome.INTERRUPTED, False
        return capture

    async def close_spider(self) -> None:
        await self._renderer.aclose()
        self._loader.close()
        self._reader.close_spider()

    def _is_wanted(self, page: Capture) -> bool:
        """A soft-404 check is rendered too, to learn what a site's scripts draw for a route that does not exist."""
        is_html = page.media_type in HTML_TYPES and page.outcome is Outcome.OK and page.body is not None
        is_page = is_html and page.kind in (Kind.CONTENT, Kind.SOFT_404_CHECK) and page.url.startswith("http")
        return is_page and wants_rendering(self._mode, page.url, page)

    async def _render_unless_stopped(self, page: Capture) -> Rendering | None:
        """A run that stops gives no more turns, so the page would wait for ever."""
        task = asyncio.create_task(self._renderer.render(page, self._loader.fetch))
        while not task.done():
            await asyncio.wait([task], timeout=_POLL_SECONDS)
            if not self._crawler.crawling or self._session.budget.is_closed:
                task.cancel()
                await asyncio.gather(task, return_exceptions=True)
                return None
        return task.result()
