"""The Scrapy request for a turn."""

from base64 import b64encode
from importlib.metadata import version

from scrapy import Request
from scrapy.exceptions import IgnoreRequest

from webcensus.fetch.job import Job
from webcensus.fetch.visits import Turn
from webcensus.web.codings import ACCEPTED
from webcensus.web.outcomes import Outcome
from webcensus.web.robots import PRODUCT_TOKEN
from webcensus.web.urls import origin_of

_PRODUCT = f"{PRODUCT_TOKEN}/{version('webcensus')}"


class NotSent(IgnoreRequest):
    """The turn's capture says why."""

    def __init__(self, turn: Turn, outcome: Outcome, detail: str | None = None) -> None:
        super().__init__(outcome)
        turn.capture.outcome, turn.capture.detail = outcome, detail


class Postponed(IgnoreRequest):
    """The visit is back in its queue, and there is nothing to record."""


def turn_of(request: Request) -> Turn:
    turn: Turn = request.meta["turn"]
    return turn


def headers_for(turn: Turn, job: Job) -> dict[str, str]:
    contact = job.options.contact
    headers = {
        "User-Agent": f"{_PRODUCT} (+{contact})" if contact else _PRODUCT,
        "Accept": "text/html,application/xhtml+xml,text/plain;q=0.9,*/*;q=0.8",
        "Accept-Encoding": ACCEPTED,
    }
    if credentials := job.credentials.get(origin_of(turn.visit.url)):
        headers["Authorization"] = "Basic " + b64encode(":".join(credentials).encode()).decode()
    for name, value in zip(("If-None-Match", "If-Modified-Since"), turn.visit.validators or (), strict=False):
        if value and value.isascii() and value.isprintable():
            headers[name] = value
    return headers
