"""Connections for HTTP: to an approved address or through the user's proxy, and kept for the next request."""

import asyncio
import ssl
from collections.abc import Sequence
from typing import cast

from webcensus.fetch.open_files import spare_connections
from webcensus.fetch.requests import FetchError
from webcensus.web.outcomes import Outcome

Endpoints = Sequence[tuple[str, int]]

_BUFFER_BYTES = 256 * 1024
_KEEP_ALIVE_SECONDS = 4  # just under Apache's default, so that we never write to a closing connection
_HEAD_START_SECONDS = 0.25  # RFC 8305
_NO_LIMIT_SECONDS = 1e9  # the request has a limit of its own


class Connection(asyncio.Protocol):
    """Bytes collect in `buffer`, and the reader deletes those it has used."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self.buffer = bytearray()
        self.is_closed = self.is_reused = False
        self.endpoint = ("", 0)
        self.certificate: bytes | None = None  # the server's own, in DER
        self._error: Exception | None = None
        self._waiter: asyncio.Future[None] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self.buffer += data
        if len(self.buffer) > _BUFFER_BYTES:
            self.transport.pause_reading()
        self._wake()

    def eof_received(self) -> None:
        self.connection_lost(None)

    def connection_lost(self, error: Exception | None) -> None:
        if not self.is_closed:  # a reset that only answers our own goodbye spoils nothing
            self.is_closed, self._error = True, error
            self._wake()

    async def more(self) -> bool:
        """Wait until the buffer has grown. False if the server has closed the connection instead."""
        held = len(self.buffer)
        while len(self.buffer) == held and not self.is_closed:
            self.transport.resume_reading()
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        if len(self.buffer) == held and self._error:
            raise FetchError(Outcome.CONNECTION_LOST, str(self._error)) from self._error
        return len(self.buffer) > held

    def take(self, most: int) -> bytes:
        taken = bytes(self.buffer[:most])
        del self.buffer[:most]
        return taken

    async def start_tls(self, context: ssl.SSLContext, host: str) -> None:
        """Closes the connection if it fails."""
        try:
            if self.buffer or self.is_closed:  # what came in the clear must never pass for the answer
                raise ssl.SSLError(0, "the server does not speak TLS") if self.buffer else ConnectionResetError()
            secured = await asyncio.get_running_loop().start_tls(
                self.transport, self, context, server_hostname=host.strip("[]"), ssl_handshake_timeout=_NO_LIMIT_SECONDS
            )
            if secured is None:
                raise ConnectionResetError
            self.transport = secured
            self.certificate = secured.get_extra_info("ssl_object").getpeercert(binary_form=True)
        except BaseException as error:
            self.close()
            if isinstance(error, ssl.SSLError):
                raise FetchError(Outcome.TLS_FAILURE, _in_words(error)) from error
            if isinstance(error, OSError):
                raise FetchError(Outcome.CONNECTION_LOST, "the server broke off the TLS handshake") from error
            raise

    def close(self) -> None:
        self.transport.abort()

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)


def _in_words(error: ssl.SSLError) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"certificate verify failed: {error.verify_message}"
    reason: str = getattr(error, "reason", None) or str(error)
    return f"TLS handshake failed: {reason.replace('_', ' ').lower()}"


async def connect(endpoints: Endpoints) -> Connection:
    """To the first that takes it. Each has a head start on the next, so a dead address costs little."""
    if len(endpoints) == 1:
        return await _connect(endpoints[0])
    left, tries, winner = list(endpoints), list[asyncio.Task[Connection]](), None
    try:
        while left or not all(each.done() for each in tries):
            if left:
                tries.append(asyncio.create_task(_connect(left.pop(0))))
            await asyncio.wait(
                [each for each in tries if not each.done()],
                timeout=_HEAD_START_SECONDS if left else None,
                return_when=asyncio.FIRST_COMPLETED,
            )
            if winner := next((each for each in tries if each.done() and not each.exception()), None):
                return winner.result()
        # A refusal is the server's word. That we have no route to its IPv6 address says less.
        return min(tries, key=lambda each: not isinstance(each.exception(), ConnectionRefusedError)).result()
    finally:
        for each in tries:
            if each is not winner and not each.cancel() and not each.exception():
                each.result().close()


async def _connect(endpoint: tuple[str, int]) -> Connection:
    _, connection = await asyncio.get_running_loop().create_connection(Connection, *endpoint)
    connection.endpoint = endpoint
    return connection


class IdleConnections:
    """One for each origin, since a host gets one request at a time."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[Connection, asyncio.TimerHandle]] = {}

    def keep(self, origin: str, connection: Connection) -> None:
        self._drop(origin)
        connection.is_reused = True
        if len(self._kept) >= spare_connections():
            self._drop(next(iter(self._kept)))
        self._kept[origin] = connection, asyncio.get_running_loop().call_later(_KEEP_ALIVE_SECONDS, self._drop, origin)

    def take(self, origin: str, approved: Endpoints | None) -> Connection | None:
        """`approved` is None for a connection to the proxy."""
        if origin not in self._kept:
            return None
        connection, timer = self._kept[origin]
        if connection.is_closed or connection.buffer or (approved is not None and connection.endpoint not in approved):
            self._drop(origin)
            return None
        timer.cancel()
        del self._kept[origin]
        return connection

    def close(self) -> None:
        for origin in list(self._kept):
            self._drop(origin)

    def _drop(self, origin: str) -> None:
        if origin in self._kept:
            connection, timer = self._kept.pop(origin)
            timer.cancel()
            connection.close()
