"""What a page may ask for while it is rendered, and how each of its requests is answered."""

import asyncio
from base64 import b64encode
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from webcensus.store.rows import Capture, Kind
from webcensus.web import limits
from webcensus.web.outcomes import Outcome
from webcensus.web.resources import FONT, FRAME, IMAGE, MEDIA, SCRIPT, STYLE
from webcensus.web.urls import absolute_url, origin_of

DATA = "data"  # the kind of what a script fetches
# By the DevTools protocol's names. `Other` is a worker's script. Beacons, reports and manifests have no kind.
_KINDS = {"Script": SCRIPT, "Other": SCRIPT, "Stylesheet": STYLE, "XHR": DATA, "Fetch": DATA}
_KINDS |= {"Image": IMAGE, "Font": FONT, "Media": MEDIA, "Document": FRAME}
# The marks of a prefetch, and of a service worker's script.
_UNWANTED_HEADERS = {"sec-purpose", "purpose", "next-router-prefetch", "service-worker"}
_PASSED_ON = ("content-type", "content-security-policy", "access-control-")
# Leaves out forms, popups, dialogs and downloads, in frames too.
_SANDBOX = ("content-security-policy", "sandbox allow-scripts allow-same-origin")
# An image that failed would run the page's fallbacks, which readers never see.
_BLANK_IMAGE = b'<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'

Reply = tuple[str, dict[str, Any]]  # a command of the DevTools protocol, less the id of the request
ABORT: Reply = ("Fetch.failRequest", {"errorReason": "Aborted"})
_FAIL: Reply = ("Fetch.failRequest", {"errorReason": "Failed"})


class Request(NamedTuple):
    """A GET. Each hop of a redirect is a request of its own."""

    url: str
    kind: str
    headers: dict[str, str]  # at most Accept and Origin, on which the answer may depend
    page_url: str


class Load(NamedTuple):
    request: Request
    answer: Capture


Fetch = Callable[[Request], Awaitable[Capture]]  # the answer's bytes are in its `content`


class PageRequests:
    """The requests of one page."""

    def __init__(self, page: Capture, fetch: Fetch, *, with_media: bool) -> None:
        self.loads: list[Load] = []
        self.count = 0  # of those that were given to `fetch`
        self.has_workers = False
        self.is_stalled = False  # some request will never be answered
        self.idle = asyncio.Event()  # set while the page waits for no answer of ours
        self.idle.set()
        self._page, self._fetch = page, fetch
        self._kinds = set(_KINDS.values()) if with_media else {SCRIPT, STYLE, DATA}
        # A page that is weighed must ask for all that it needs, so then the browser keeps nothing.
        self._cached_kinds = set() if with_media else {SCRIPT, STYLE}
        self._has_begun = False
        self._waiting = self._bytes = 0
        self._by_path: Counter[str] = Counter()

    async def reply_to(self, paused: dict[str, Any], *, is_main_frame: bool) -> Reply | None:
        """For a `Fetch.requestPaused` event. None leaves the request waiting, which ends a loop of them."""
        kind, asked = _KINDS.get(paused["resourceType"]), paused["request"]
        headers = {name.lower(): value for name, value in asked["headers"].items()}
        if kind == FRAME and is_main_frame:
            return self._document()
        if asked["method"] == "OPTIONS" and "access-control-request-method" in headers:
            return _preflight(headers)
        url = absolute_url(asked["url"]) or ""
        if not url.startswith(("http:", "https:")) or not kind or _is_unwanted(kind, headers):
            return ABORT
        if kind not in self._kinds:
            return _answer(200, [("content-type", "image/svg+xml")], _BLANK_IMAGE) if kind == IMAGE else ABORT
        request = Request(url, kind, _headers_to_send(url, kind, headers), self._page.url)
        if self._is_too_much(request):
            if not self.is_stalled:
                self._refuse(request, Outcome.RENDER_CAP, "the page asks for too much")
            self.is_stalled = True
            return None
        if asked["method"] != "GET":
            self._refuse(request, Outcome.NOT_REQUESTABLE, "only GET is sent")
            return _FAIL
        self.has_workers |= paused["resourceType"] == "Other"
        return _reply_with(await self._load(request), may_cache=kind in self._cached_kinds)

    def _document(self) -> Reply:
        if self._has_begun:
            return ABORT
        page, self._has_begun = self._page, True
        headers = {"content-type": page.media_type or "text/html"} | page.headers
        return _answer(200, _passed_on(headers), page.body or b"")

    def _is_too_much(self, request: Request) -> bool:
        self._by_path[path := request.url.partition("?")[0]] += 1
        is_polling = request.kind in (SCRIPT, DATA) and self._by_path[path] > limits.RENDER_REQUESTS_A_PATH
        is_too_many = max(self.count, len(self.loads)) >= limits.RENDER_REQUESTS
        return is_polling or is_too_many or self._bytes > limits.RENDER_LOADED_BYTES

    def _refuse(self, request: Request, outcome: Outcome, detail: str) -> None:
        self.loads.append(Load(request, Capture(request.url, outcome, Kind.RESOURCE, detail=detail)))

    async def _load(self, request: Request) -> Capture:
        self.count += 1
        self._waiting += 1
        self.idle.clear()
        try:
            answer = await self._fetch(request)
        finally:
            self._waiting -= 1
            if not self._waiting:
                self.idle.set()
        self._bytes += len(answer.content or b"")
        self.loads.append(Load(request, answer))
        return answer


def _is_unwanted(kind: str, headers: dict[str, str]) -> bool:
    accept = headers.get("accept", "")
    is_icon, is_endless = kind == SCRIPT and accept.startswith("image/"), accept == "text/event-stream"
    return is_icon or is_endless or not _UNWANTED_HEADERS.isdisjoint(headers)


def _headers_to_send(url: str, kind: str, headers: dict[str, str]) -> dict[str, str]:
    """No other header of a script's is sent, since one such as X-HTTP-Method-Override can make a GET act."""
    wanted = {"Accept": headers.get("accept") if kind in (DATA, FRAME, IMAGE) else None}
    wanted["Origin"] = headers.get("origin") if headers.get("origin") != origin_of(url) else None
    return {
        name: value[: limits.HEADER_LENGTH]
        for name, value in wanted.items()
        if value and value.isascii() and value.isprintable()
    }


def _preflight(headers: dict[str, str]) -> Reply:
    """We would send none of the headers that it asks about. Chromium still checks the answer that follows."""
    allowed = {"origin": headers.get("origin", "*"), "credentials": "true"}
    allowed["methods"] = headers["access-control-request-method"]
    allowed["headers"] = headers.get("access-control-request-headers", "*")
    return _answer(204, [(f"access-control-allow-{name}", value) for name, value in allowed.items()], b"")


def _reply_with(answer: Capture, *, may_cache: bool) -> Reply:
    is_whole = answer.outcome in (Outcome.OK, Outcome.REDIRECT, Outcome.ERROR_STATUS) and not answer.is_truncated
    if not (is_whole and answer.status and 200 <= answer.status < 600):
        return _FAIL
    location = [("location", answer.redirect_to)] if answer.redirect_to else []
    headers, is_good = _passed_on(answer.headers) + location, answer.outcome is Outcome.OK
    return _answer(answer.status, headers, answer.content or b"", may_cache=may_cache and is_good)


def _passed_on(headers: dict[str, str]) -> list[tuple[str, str]]:
    wanted = ((name, value) for name, value in headers.items() if name.startswith(_PASSED_ON))
    return [(name, line) for name, value in wanted for line in value.split("\n") if line.isprintable()]


def _answer(status: int, headers: list[tuple[str, str]], body: bytes, *, may_cache: bool = False) -> Reply:
    headers = [*headers, _SANDBOX, ("cache-control", "max-age=86400" if may_cache else "no-store")]
    return "Fetch.fulfillRequest", {
        "responseCode": status,
        "responsePhrase": "-",  # Chromium knows none for an unusual status
        "responseHeaders": [{"name": name, "value": value} for name, value in headers],
        "body": b64encode(body).decode(),
    }
