"""One GET, sent once: nothing here looks a site's name up, follows a redirect or tries again."""

import ssl
from base64 import b64encode
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import unquote_to_bytes, urlsplit

from webcensus.fetch.handlers.connections import Connection, Endpoints, IdleConnections, connect
from webcensus.fetch.handlers.messages import Answer, read_answer, request_head
from webcensus.fetch.handlers.tls import usual_context
from webcensus.fetch.proxies import Proxies
from webcensus.fetch.requests import FetchError
from webcensus.web.outcomes import Outcome
from webcensus.web.urls import DEFAULT_PORTS, host_of, origin_of, path_of, port_of, scheme_of


class Client:
    def __init__(self, proxies: Proxies) -> None:
        self._proxies, self._idle = proxies, IdleConnections()

    @asynccontextmanager
    async def get(
        self, url: str, headers: dict[str, str], approved: Endpoints, tls: ssl.SSLContext | None = None
    ) -> AsyncIterator[tuple[Answer, str | None]]:
        """The answer, and the address that gave it unless a proxy did. `tls` is for an https URL."""
        origin, proxy = origin_of(url), self._proxies.for_url(url)
        if proxy and not tls:
            head = request_head("GET", url, headers | _proxy_headers(proxy))
        else:
            head = request_head("GET", path_of(url), headers)
        connection = self._idle.take(origin, None if proxy else approved)
        if connection is None:
            connection = await (_through(proxy, url) if proxy else connect(approved))
            if tls:
                await connection.start_tls(tls, host_of(url))
        answer = None
        try:
            connection.transport.write(head)
            answer = await read_answer(connection, may_lack_head=port_of(url) in (80, 443))
            if proxy and answer.status == 407:
                raise FetchError(Outcome.PROXY_FAILURE, "the proxy wants a password")
            yield answer, None if proxy else connection.endpoint[0]
        finally:
            if answer and answer.frees_the_connection:
                self._idle.keep(origin, connection)
            else:
                connection.close()

    def close(self) -> None:
        self._idle.close()


def host_header(url: str) -> dict[str, str]:
    return {"Host": origin_of(url).partition("://")[2]}


async def _through(proxy: str, url: str) -> Connection:
    """A connection to the proxy, which for an https URL is a tunnel to its host."""
    parts = urlsplit(proxy)
    try:
        connection = await connect([(parts.hostname or "", parts.port or DEFAULT_PORTS[parts.scheme])])
        try:
            if parts.scheme == "https":
                await connection.start_tls(usual_context(), parts.hostname or "")
            if scheme_of(url) == "https":
                await _open_tunnel(connection, f"{host_of(url)}:{port_of(url)}", proxy)
        except BaseException:
            connection.close()
            raise
    except (OSError, FetchError) as error:
        raise FetchError(Outcome.PROXY_FAILURE, str(error)) from error
    return connection


async def _open_tunnel(connection: Connection, target: str, proxy: str) -> None:
    connection.transport.write(request_head("CONNECT", target, {"Host": target} | _proxy_headers(proxy)))
    status = (await read_answer(connection)).status
    if not 200 <= status < 300:
        cause = "wants a password" if status == 407 else f"refused a tunnel with status {status}"
        raise FetchError(Outcome.PROXY_FAILURE, f"the proxy {cause}")


def _proxy_headers(proxy: str) -> dict[str, str]:
    parts = urlsplit(proxy)
    if parts.username is None:
        return {}
    credentials = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
    return {"Proxy-Authorization": "Basic " + b64encode(credentials).decode()}
