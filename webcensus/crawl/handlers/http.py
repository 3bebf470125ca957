"""HTTP and HTTPS. Scrapy's own handlers cannot be told which address to connect to."""

import os
import socket
import ssl
from contextvars import ContextVar
from functools import cache
from urllib.parse import quote

import aiohttp
import certifi
from aiohttp.abc import ResolveResult
from scrapy import Request
from scrapy.crawler import Crawler
from yarl import URL

from webcensus.crawl.handlers.base import FetchError, Handler
from webcensus.crawl.visits import Turn
from webcensus.store.rows import Capture
from webcensus.web import limits
from webcensus.web.headers import content_length
from webcensus.web.media import declared_type
from webcensus.web.outcomes import Outcome, outcome_of
from webcensus.web.urls import absolute_url, origin_of, path_of

_HEADER_BYTES = 64 * 1024
_KEEP_ALIVE_SECONDS = 4  # just under Apache's default, so that we never write to a closing connection
_ASCII = bytes(range(128))

_approved: ContextVar[tuple[tuple[str, int], ...] | None] = ContextVar("approved")


class HttpHandler(Handler):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._client = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(
                limit=0,
                resolver=_ApprovedAddresses(),
                use_dns_cache=False,
                keepalive_timeout=_KEEP_ALIVE_SECONDS,
                ssl=_tls_context(),
            ),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(),
            auto_decompress=False,
            max_line_size=_HEADER_BYTES,
            max_field_size=_HEADER_BYTES,
            max_headers=500,
            middlewares=(_without_second_try,),
        )

    async def fetch(self, request: Request, turn: Turn) -> None:
        capture, proxy = turn.capture, self.proxies.for_url(request.url)
        _approved.set(None if proxy else turn.approved)
        headers = {name.decode(): values[-1].decode() for name, values in request.headers.items()}
        async with self._client.get(
            _verbatim(request.url), headers=headers, proxy=proxy, allow_redirects=False
        ) as answer:
            if proxy and answer.status == 407:
                raise FetchError(Outcome.PROXY_FAILURE, "the proxy wants a password")
            _note_head(answer, capture)
            capture.address = None if proxy else _peer(answer) or turn.approved[0][0]
            if capture.outcome is Outcome.OK:
                await self.receive(capture, answer.content.iter_any())
            elif (capture.bytes or limits.ERROR_BODY_BYTES) < limits.ERROR_BODY_BYTES:
                await answer.read()  # lets the connection be used again

    async def close(self) -> None:
        await super().close()
        await self._client.close()


class _ApprovedAddresses(aiohttp.ThreadedResolver):
    async def resolve(
        self, host: str, port: int = 0, family: socket.AddressFamily = socket.AF_INET
    ) -> list[ResolveResult]:
        approved = _approved.get()
        if approved is None:  # `host` is the user's own proxy
            return await super().resolve(host, port, family)
        return [
            ResolveResult(hostname=host, host=address, port=to_port, family=family, proto=0, flags=0)
            for address, to_port in approved
        ]


async def _without_second_try(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    """aiohttp would repeat a dropped request at once, inside the host's delay."""
    try:
        return await send(request)
    except (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError) as error:
        if isinstance(error, aiohttp.ClientConnectorError):
            raise
        raise FetchError(Outcome.CONNECTION_LOST, str(error)) from None


@cache
def _tls_context() -> ssl.SSLContext:
    context = ssl.create_default_context()
    if "SSL_CERT_FILE" not in os.environ:  # some builds of Python see no system store
        context.load_verify_locations(certifi.where())
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # on from Python 3.13, and stricter than browsers
    return context


def _verbatim(url: str) -> URL:
    # The query rides in the path, because yarl would drop an empty one.
    scheme, _, authority = origin_of(url).partition("://")
    return URL.build(scheme=scheme, authority=authority, path=path_of(url), encoded=True)


def _peer(answer: aiohttp.ClientResponse) -> str | None:
    """Unknown once a short answer has given its connection back."""
    transport = answer.connection and answer.connection.transport
    peer = transport.get_extra_info("peername") if transport else None
    return str(peer[0]) if peer else None


def _note_head(answer: aiohttp.ClientResponse, capture: Capture) -> None:
    headers = capture.headers
    for raw_name, raw_value in answer.raw_headers:
        name = raw_name.decode("latin-1").lower()
        value = quote(raw_value, _ASCII) if name == "location" else raw_value.decode(errors="replace")
        is_repeated = name in headers and name in ("set-cookie", "x-robots-tag", "content-encoding")
        headers[name] = f"{headers[name]}\n{value}" if is_repeated else value
    target = absolute_url(headers["location"], capture.url) if "location" in headers else None
    capture.status, capture.outcome = answer.status, outcome_of(answer.status, target is not None)
    if target and capture.outcome is Outcome.REDIRECT:
        capture.redirect_to = target[: limits.URL_LENGTH + 1]
    capture.media_type = declared_type(headers.get("content-type"))
    if "content-encoding" not in headers:
        capture.bytes = content_length(headers.get("content-length"))
