"""HTTP and HTTPS. Scrapy's own handlers cannot be told which address to connect to."""

import os
import socket
import ssl
from contextvars import ContextVar
from functools import cache

import aiohttp
import certifi
from aiohttp.abc import ResolveResult
from scrapy import Request
from scrapy.crawler import Crawler
from yarl import URL

from webcensus.fetch.handlers.base import Handler
from webcensus.fetch.requests import FetchError
from webcensus.fetch.visits import Turn
from webcensus.store.rows import Exchange
from webcensus.web import limits
from webcensus.web.outcomes import Outcome
from webcensus.web.urls import origin_of, path_of

_HEADER_BYTES = 64 * 1024
_KEEP_ALIVE_SECONDS = 4  # just under Apache's default, so that we never write to a closing connection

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
            capture.note_head(answer.status, answer.raw_headers)
            status_line = f"HTTP/1.{answer.version.minor if answer.version else 1} {answer.status} {answer.reason}"
            turn.exchange = Exchange(answer.request_info.headers, status_line, answer.raw_headers)
            capture.address = None if proxy else _peer(answer) or turn.approved[0][0]
            if capture.outcome is Outcome.OK:
                await self.receive(capture, answer.content.iter_any())
            elif answer.content.at_eof() or (capture.bytes or limits.ERROR_BODY_BYTES) < limits.ERROR_BODY_BYTES:
                turn.exchange.error_body = await answer.read()  # lets the connection be used again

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
