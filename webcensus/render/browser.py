"""One Chromium, which draws one page at a time.

Requests are intercepted for the whole browser, over the DevTools protocol. Playwright's own routes would miss the
hops of a redirect, and would answer for CORS. The tab is used again, since a new one costs three times a page.
"""

import asyncio
import mmap
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any, Self

from playwright.async_api import Browser as Chromium
from playwright.async_api import CDPSession, Error, Page, Playwright

from webcensus.errors import Failed
from webcensus.render.chromium import launch_options
from webcensus.render.requests import ABORT, Fetch, Load, PageRequests
from webcensus.store.rows import Capture
from webcensus.web import limits
from webcensus.web.srcset import WINDOW
from webcensus.web.urls import origin_of

_WORLD, _BLANK = "webcensus", "about:blank"
_VIEWPORT: Any = WINDOW
# The page's clock, in milliseconds. It stands still while the page waits for us, and skips ahead when it is idle.
_STEPS = (4000, *[500] * 7)
_STALL_SECONDS = 5  # a body that a script never reads would stop that clock for good
_PAUSE_SECONDS = 0.2  # for work that the clock does not wait for
_WATCH_SECONDS = 0.5
_WALL_TIMES_CPU = 6
_PAGES_A_BROWSER = 250


@dataclass(slots=True)
class Rendering:
    html: str | None = None  # None if there was a fault
    url: str = ""  # the address that the page ended with
    moves_to: str | None = None  # another document, to which a script tried to go
    fault: str | None = None
    loads: list[Load] = field(default_factory=list)


class Spoilt(Exception):
    """The browser failed before the page began, so the fault may be that of an earlier page."""


class _Fault(Exception):
    pass


class Browser:
    def __init__(self, chromium: Chromium, whole: CDPSession, page: Page, tab: CDPSession, frame_id: str) -> None:
        self._chromium, self._whole, self._tab, self._frame_id = chromium, whole, tab, frame_id
        self._requests: PageRequests | None = None
        self._replies: set[asyncio.Task[None]] = set()
        self._step_ended = asyncio.Event()
        self._world: dict[str, Any] = {}  # where page.js runs, once the page has taken the last one's place
        self._error: Exception | None = None  # of `fetch`
        self._pages, self._is_spoilt, self._has_crashed = 0, False, False
        whole.on("Fetch.requestPaused", self._on_request)
        tab.on("Emulation.virtualTimeBudgetExpired", lambda _: self._step_ended.set())
        page.on("crash", self._on_crash)
        chromium.on("disconnected", self._on_crash)

    @classmethod
    async def start(cls, playwright: Playwright) -> Self:
        try:
            chromium = await playwright.chromium.launch(**launch_options())
            whole = await chromium.new_browser_cdp_session()
            page = await chromium.new_page(viewport=_VIEWPORT, service_workers="block", accept_downloads=False)
            tab = await page.context.new_cdp_session(page)
            browser = cls(chromium, whole, page, tab, (await tab.send("Page.getFrameTree"))["frameTree"]["frame"]["id"])
            await whole.send("Fetch.enable")
            await tab.send("Page.enable")
            script = files(__package__).joinpath("page.js").read_text()
            await tab.send("Page.addScriptToEvaluateOnNewDocument", {"source": script, "worldName": _WORLD})
        except Error as error:
            is_sandbox = "sandbox" in error.message.lower().replace("--no-sandbox", "")
            cause = "its sandbox needs user namespaces, which this system denies it" if is_sandbox else _told(error)
            raise Failed(f"Chromium could not start: {cause}") from error
        return browser

    @property
    def is_usable(self) -> bool:
        """A new browser now and then keeps memory flat."""
        return not (self._is_spoilt or self._has_crashed) and self._pages < _PAGES_A_BROWSER

    async def render(self, page: Capture, fetch: Fetch, cpu_seconds: float, *, with_media: bool) -> Rendering:
        """`page` has its URL, headers and body. Whatever it does ends as a result, with or without a fault."""
        requests = self._requests = PageRequests(page, fetch, with_media=with_media)
        rendering = Rendering(loads=requests.loads)
        self._pages, self._is_spoilt, self._world = self._pages + 1, True, {}
        drawing = asyncio.create_task(self._draw(page.url, requests, rendering))
        watching = asyncio.create_task(self._watch(requests, cpu_seconds))
        try:
            done, _ = await asyncio.wait([drawing, watching], return_when=asyncio.FIRST_COMPLETED)
            await asyncio.gather(*done)
            self._is_spoilt = False
        except (_Fault, Error) as error:
            if not self._world and self._pages > 1:
                raise Spoilt from None
            if rendering.html is None:
                rendering.fault = "it crashed the browser" if self._has_crashed else _told(error)
        finally:
            drawing.cancel()
            watching.cancel()
            self._stop_answering()
        if self._error:
            raise self._error
        return rendering

    async def close(self) -> None:
        with suppress(Error):
            await self._chromium.close()

    async def _draw(self, url: str, requests: PageRequests, rendering: Rendering) -> None:
        await self._tab.send("Emulation.setVirtualTimePolicy", {"policy": "pause"})
        if "#" in url:  # or it might be a mere move within the last document
            await self._tab.send("Page.navigate", {"url": _BLANK})
        if error := (await self._tab.send("Page.navigate", {"url": url})).get("errorText"):
            raise _Fault(error)
        self._world = await self._tab.send("Page.createIsolatedWorld", {"frameId": self._frame_id, "worldName": _WORLD})
        await self._settle(requests)
        found = await self._call("snapshot", url, limits.BODY_BYTES + 1)
        if not found["url"].startswith(("http:", "https:")):
            raise _Fault("it left for an empty document")
        rendering.html, rendering.url, rendering.moves_to = found["html"], found["url"], found["movesTo"]
        # Nothing of this page may run on, or be there for the next one to find. Leaving it costs more than this.
        self._stop_answering()
        await self._call("clear")
        if requests.has_workers or requests.is_stalled:
            await self._tab.send("Page.navigate", {"url": _BLANK})
        await self._tab.send("Storage.clearDataForOrigin", {"origin": origin_of(url), "storageTypes": "all"})

    async def _settle(self, requests: PageRequests) -> None:
        """Until a step brings no request and no text."""
        before = None
        for milliseconds in _STEPS:
            policy = "advance" if requests.is_stalled else "pauseIfNetworkFetchesPending"
            await self._step(milliseconds, policy, requests)
            try:
                size = await asyncio.wait_for(self._call("textSize", True), _STALL_SECONDS)
            except TimeoutError:  # no frame is drawn while a style sheet is awaited
                size = await self._call("textSize", False)
            if not requests.idle.is_set():
                await requests.idle.wait()
            elif requests.has_workers or not size:
                await asyncio.sleep(_PAUSE_SECONDS)
            elif before == (size, requests.count):
                return
            before = size, requests.count

    async def _step(self, milliseconds: int, policy: str, requests: PageRequests) -> None:
        self._step_ended.clear()
        clock = {"policy": policy, "budget": milliseconds, "maxVirtualTimeTaskStarvationCount": 1000}
        await self._tab.send("Emulation.setVirtualTimePolicy", clock)
        quiet = 0.0
        while not self._step_ended.is_set():
            await requests.idle.wait()
            count = requests.count
            with suppress(TimeoutError):
                await asyncio.wait_for(self._step_ended.wait(), _PAUSE_SECONDS)
            quiet = quiet + _PAUSE_SECONDS if requests.count == count else 0.0
            if policy != "advance" and (requests.is_stalled or quiet >= _STALL_SECONDS):
                requests.is_stalled, policy = True, "advance"
                await self._tab.send("Emulation.setVirtualTimePolicy", {"policy": policy})

    async def _call(self, function: str, *arguments: object) -> Any:
        """One of those in page.js."""
        call = {"functionDeclaration": f"(...given) => {function}(...given)", "returnByValue": True}
        call |= {"arguments": [{"value": each} for each in arguments], "awaitPromise": True, **self._world}
        answer = await self._tab.send("Runtime.callFunctionOn", call)
        if "exceptionDetails" in answer:
            raise _Fault("its document could not be read")
        return answer["result"].get("value")

    async def _watch(self, requests: PageRequests, cpu_seconds: float) -> None:
        """Raises when the page is over a limit. Time that it waits for our delay does not count."""
        seconds, used = 0.0, 0.0
        before: dict[int, float] = {}
        while not self._has_crashed:
            await asyncio.sleep(_WATCH_SECONDS)
            seconds += _WATCH_SECONDS * requests.idle.is_set()
            try:
                async with asyncio.timeout(_WALL_TIMES_CPU * cpu_seconds):
                    processes = (await self._whole.send("SystemInfo.getProcessInfo"))["processInfo"]
            except TimeoutError:
                raise _Fault("it hung the browser") from None
            now = {each["id"]: each["cpuTime"] for each in processes if each["type"] == "renderer"}
            used += sum(now[pid] - before[pid] for pid in now.keys() & before.keys())
            before = now
            if used > cpu_seconds or seconds > _WALL_TIMES_CPU * cpu_seconds:
                raise _Fault("its scripts did not end")
            if sum(map(_private_bytes, now)) > limits.RENDER_BYTES:
                raise _Fault("it took too much memory")
        raise _Fault

    def _on_crash(self, _: object) -> None:
        self._has_crashed = True

    def _on_request(self, paused: dict[str, Any]) -> None:
        task = asyncio.create_task(self._reply(paused, self._requests))
        self._replies.add(task)
        task.add_done_callback(self._replies.discard)

    async def _reply(self, paused: dict[str, Any], requests: PageRequests | None) -> None:
        is_main_frame, named = paused["frameId"] == self._frame_id, {"requestId": paused["requestId"]}
        try:
            reply = await requests.reply_to(paused, is_main_frame=is_main_frame) if requests else ABORT
        except Exception as error:
            reply, self._error = ABORT, error
        if reply:
            with suppress(Error):  # the page may have given it up
                await self._whole.send(reply[0], reply[1] | named)

    def _stop_answering(self) -> None:
        self._requests = None
        for reply in self._replies:
            reply.cancel()


def _told(error: Exception) -> str:
    return str(error).partition("\n")[0][:150]


def _private_bytes(pid: int) -> int:
    """Known only on Linux. Elsewhere the limit on the scripts' heap must do."""
    with suppress(OSError):
        _, resident, shared, *_ = map(int, Path(f"/proc/{pid}/statm").read_text().split())
        return (resident - shared) * mmap.PAGESIZE
    return 0
