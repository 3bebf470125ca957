"""Gopher, by RFC 1436 and RFC 4266."""

from collections.abc import AsyncIterator

from scrapy import Request

from webcensus.fetch.handlers.base import Handler
from webcensus.fetch.handlers.streams import answer, chunks_of, connected_for, one_line
from webcensus.fetch.requests import FetchError
from webcensus.fetch.visits import Turn
from webcensus.web.media import GOPHER_MENU, PLAIN_TEXT
from webcensus.web.outcomes import Outcome
from webcensus.web.urls import path_of

_TEXT_TYPES = {"0": PLAIN_TEXT, "1": GOPHER_MENU, "h": "text/html"}
_LAST_LINE = b"\r\n.\r\n"


class GopherHandler(Handler):
    async def fetch(self, request: Request, turn: Turn) -> None:
        capture, path = turn.capture, path_of(request.url)
        item_type, selector = path[1:2] or "1", one_line(path[2:])
        if item_type not in _TEXT_TYPES:
            capture.is_requested = False
            raise FetchError(Outcome.NOT_REQUESTABLE, f"items of type {item_type} are not text")
        async with connected_for(turn, self.proxies) as (reader, writer):
            writer.write(selector + b"\r\n")
            start = await reader.read(4096)
            if _is_error(start):
                answer(capture, 404)
            else:
                answer(capture, 200, _TEXT_TYPES[item_type])
                await self.receive(capture, _document(start, chunks_of(reader)))


def _is_error(start: bytes) -> bool:
    """Gopher has no statuses. Servers send an error item or, where text was asked for, a line of text."""
    line = start.partition(b"\n")[0]
    return (line.startswith(b"3") and line.count(b"\t") >= 3) or line.startswith(b"Error: ")


async def _document(start: bytes, rest: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """The chunks, less the lone full stop that marks the end."""
    held = start
    async for chunk in rest:
        held += chunk
        yield held[: -len(_LAST_LINE)]
        held = held[-len(_LAST_LINE) :]
    yield held[:-3] if held.endswith(_LAST_LINE) else held
