"""The Scrapy request for a turn."""

from base64 import b64encode
from importlib.metadata import version

from scrapy import Request
from scrapy.exceptions import IgnoreRequest

from webcensus.fetch.job import Job
from webcensus.fetch.visits import Turn
from webcensus.store.rows import Kind
from webcensus.web.codings import ACCEPTED
from webcensus.web.outcomes import Outcome
from webcensus.web.robots import PRODUCT_TOKEN
from webcensus.web.urls import origin_of

_PRODUCT = f"{PRODUCT_TOKEN}/{version('webcensus')}"
EVERY_STATUS = {"handle_httpstatus_all": True}
# They say who asks, and whom: robots.txt was read for these.
_OURS_ALONE = ("User-Agent", "Host")


class NotSent(IgnoreRequest):
    """The turn's capture says why."""

    def __init__(self, turn: Turn, outcome: Outcome, detail: str | None = None) -> None:
        super().__init__(outcome)
        turn.capture.outcome, turn.capture.detail = outcome, detail


class Postponed(IgnoreRequest):
    """The visit is back in its queue, so there is nothing to tell a callback yet."""


class FetchError(Exception):
    """No answer came, or it broke off."""

    def __init__(self, outcome: Outcome, detail: str) -> None:
        super().__init__(detail)
        self.outcome = outcome


def turn_of(request: Request) -> Turn:
    turn: Turn = request.meta["turn"]
    return turn


def objection_to(request: Request) -> str | None:
    """Why it cannot be sent as its maker means it."""
    if request.method != "GET" or request.body:
        return "a census sends only GET, without a body"
    if request.meta.get("proxy"):
        return "only the proxy variables name a proxy"
    return "give its cookies as a Cookie header" if request.cookies and "Cookie" not in request.headers else None


def user_agent(job: Job) -> str:
    return f"{_PRODUCT} (+{job.options.contact})" if job.options.contact else _PRODUCT


def request_to_send(turn: Turn, request: Request, job: Job) -> Request:
    """The turn's URL, with our headers and the user's. No component sees it, so none can pass a password on."""
    headers = {
        "User-Agent": user_agent(job),
        "Accept": "text/html,application/xhtml+xml,text/plain;q=0.9,*/*;q=0.8",
        "Accept-Encoding": ACCEPTED,
    }
    if turn.visit.kind is Kind.RESOURCE:  # or some servers would send a page about the image
        headers["Accept"] = "*/*"
    headers |= turn.visit.headers or {}
    if credentials := job.credentials.get(origin_of(turn.visit.url)):
        headers["Authorization"] = "Basic " + b64encode(":".join(credentials).encode()).decode()
    for name, value in zip(("If-None-Match", "If-Modified-Since"), turn.visit.validators or (), strict=False):
        if value and value.isascii() and value.isprintable():
            headers[name] = value
    if request.headers:
        theirs = request.headers.to_unicode_dict().items()
        headers |= {str(name): value for name, value in theirs if value and name not in _OURS_ALONE}
    url = turn.visit.url.partition("#")[0]  # a route is no part of a request
    return Request(url, headers=headers, meta={"turn": turn, "verbatim_url": True})
