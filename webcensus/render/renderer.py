"""Render a page through any fetch coroutine, in one of a few browsers."""

import asyncio
from contextlib import suppress

from playwright.async_api import Playwright, async_playwright
from scrapy.settings import BaseSettings

from webcensus.errors import Failed
from webcensus.render.browser import Browser, Rendering, Spoilt
from webcensus.render.requests import Fetch
from webcensus.store.rows import Capture
from webcensus.web import limits

_BROWSERS = 4


class Renderer:
    """Browsers start as they are needed. Close it when done, as with `contextlib.aclosing`."""

    def __init__(self, settings: BaseSettings) -> None:
        self._cpu_seconds = settings.getfloat("CENSUS_RENDER_SECONDS", limits.RENDER_SECONDS)
        self._places = asyncio.Semaphore(max(settings.getint("CENSUS_BROWSERS", _BROWSERS), 1))
        self._playwright: Playwright | None = None
        self._starting = asyncio.Lock()
        self._idle: list[Browser] = []

    async def render(self, page: Capture, fetch: Fetch, *, with_media: bool = False) -> Rendering:
        """`page` is an HTML page as it was served. `with_media` loads its images, fonts, media and frames too."""
        async with self._places:
            while True:
                browser = await self._take_browser()
                try:
                    with suppress(Spoilt):
                        return await browser.render(page, fetch, self._cpu_seconds, with_media=with_media)
                finally:
                    if browser.is_usable:
                        self._idle.append(browser)
                    else:
                        await browser.close()

    async def aclose(self) -> None:
        await asyncio.gather(*(browser.close() for browser in self._idle))
        if self._playwright:
            await self._playwright.stop()

    async def _take_browser(self) -> Browser:
        while self._idle:
            if (browser := self._idle.pop()).is_usable:
                return browser
            await browser.close()
        async with self._starting:
            if self._playwright:
                with suppress(Failed):
                    return await Browser.start(self._playwright)
                await self._playwright.stop()  # a page may have brought its driver down too
            self._playwright = await async_playwright().start()
            return await Browser.start(self._playwright)
