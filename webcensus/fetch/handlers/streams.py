"""Plain TCP, for the protocols that came before HTTP."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from urllib.parse import unquote_to_bytes

from webcensus.fetch.proxies import Proxies
from webcensus.fetch.requests import FetchError
from webcensus.fetch.visits import Turn
from webcensus.store.rows import Capture
from webcensus.web.outcomes import Outcome, outcome_of

Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]


@asynccontextmanager
async def connected(endpoints: Sequence[tuple[str, int]]) -> AsyncIterator[Stream]:
    """A connection to the first of `endpoints` that takes one."""
    errors: list[OSError] = []
    for endpoint in endpoints:
        try:
            reader, writer = await asyncio.open_connection(*endpoint)
            break
        except OSError as error:
            errors.append(error)
    else:  # a refusal is the server's word, which says more than that we have no route to another address
        raise min(errors, key=lambda error: not isinstance(error, ConnectionRefusedError))
    try:
        yield reader, writer
    finally:
        writer.close()


@asynccontextmanager
async def connected_for(turn: Turn, proxies: Proxies) -> AsyncIterator[Stream]:
    if proxies.for_url(turn.visit.url):
        raise FetchError(Outcome.NOT_REQUESTABLE, "FTP and Gopher cannot go through the proxy that is set")
    async with connected(turn.approved) as (reader, writer):
        turn.capture.address = writer.get_extra_info("peername")[0]
        yield reader, writer


async def chunks_of(reader: asyncio.StreamReader) -> AsyncIterator[bytes]:
    while chunk := await reader.read(65536):
        yield chunk


def one_line(escaped: str) -> bytes:
    """A path or selector as it is sent. A line break in it would let a link issue commands of its own."""
    raw = unquote_to_bytes(escaped)
    if any(byte < 0x20 for byte in raw):
        raise FetchError(Outcome.NOT_REQUESTABLE, "a control character in the path")
    return raw


def answer(capture: Capture, status: int, content_type: str | None = None) -> None:
    """Record a reply under the HTTP status that means the same."""
    capture.status, capture.outcome = status, outcome_of(status, capture.redirect_to is not None)
    if content_type:
        capture.headers["content-type"] = content_type
