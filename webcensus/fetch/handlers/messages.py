"""HTTP/1.1 on the wire. Requests follow RFC 9112; answers are read as leniently as Chromium reads them."""

import re
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress

from webcensus.fetch.handlers.connections import Connection
from webcensus.fetch.requests import FetchError
from webcensus.web import limits
from webcensus.web.headers import HEAD_END, content_length, header_pairs
from webcensus.web.media import media_type_of
from webcensus.web.outcomes import Outcome

_FIELD = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_CONTROL = re.compile(r"[\0-\x08\n-\x1f\x7f]")
_STRAY_BYTES = 4  # that may come before the status line
_START = re.compile(rb".{0,%d}?(?=http)" % _STRAY_BYTES, re.I | re.S)
_LATE_START = re.compile(rb"HTTP/1\.[01] \d{3}")
_STATUS_LINE = re.compile(rb"http(?:/(\d)\.(\d))?[^ \n]* *(\d*) *(.*)", re.I)
_LONE_RETURN = re.compile(rb"\r(?!\n)")
_CHUNK_SIZE = re.compile(rb"\s*([0-9a-f]{1,32})[ \t]*(?:;.*)?\r?\n", re.I)
_CHUNK_LINE_BYTES = 16 * 1024
_FRAMING = (b"content-length", b"transfer-encoding", b"connection")
_SNIFFED_BYTES = 32


class CutShort(FetchError):
    """The server closed the connection in good order, before the end that it had announced."""

    def __init__(self) -> None:
        super().__init__(Outcome.CONNECTION_LOST, "the server closed the connection before the body's end")


def request_head(method: str, target: str, headers: Mapping[str, str]) -> bytes:
    """Bytes that were not UTF-8 go as they came, if they were decoded with `surrogateescape`."""
    if " " in target or _CONTROL.search(target + "".join(headers.values())) or not all(map(_FIELD.fullmatch, headers)):
        raise FetchError(Outcome.NOT_REQUESTABLE, "a character that HTTP forbids in the URL or a header")
    lines = "".join([f"{name}: {value}\r\n" for name, value in headers.items()])
    return f"{method} {target} HTTP/1.1\r\n{lines}\r\n".encode(errors="surrogateescape")


class Answer:
    """A head that has been read, and a body that may be."""

    def __init__(self, connection: Connection, head: bytes) -> None:
        head = _LONE_RETURN.sub(b"\n", head)
        line = _STATUS_LINE.match(head)
        if not line or len(line[3]) > 3 or b"\0" in head:
            raise FetchError(Outcome.BAD_ANSWER, f"a damaged head: {head[:40]!r}")
        if head.count(b"\n") > limits.HEADERS + 2 or (
            len(head) > limits.HEADER_BYTES and max(map(len, head.split(b"\n"))) > limits.HEADER_BYTES
        ):
            raise FetchError(Outcome.BAD_ANSWER, "too many headers, or too long a one")
        is_1_1 = (line[1] or b"1", line[2] or b"0") >= (b"1", b"1")
        self.status = int(line[3] or 200)
        self.status_line = f"HTTP/1.{is_1_1:d} {self.status} {line[4].strip().decode(errors='replace')}"
        self.headers = header_pairs(head)
        said: dict[bytes, set[bytes]] = {name: set() for name in _FRAMING}
        for name, value in self.headers:
            if (name := name.lower()) in said:
                said[name].update(map(bytes.strip, value.lower().split(b",")))
        lengths, transfer_codings, options = said.values()
        has_body = self.status >= 200 and self.status not in (204, 304)
        self._is_chunked = has_body and is_1_1 and b"chunked" in transfer_codings
        self.length: int | None = None if has_body else 0
        if has_body and lengths and not self._is_chunked:
            if len(lengths) > 1:
                raise FetchError(Outcome.BAD_ANSWER, "two values of Content-Length that differ")
            self.length = content_length(lengths.pop().decode("latin-1"))
        self._connection = connection
        self.certificate = None if connection.is_reused else connection.certificate
        self._stays_open = b"close" not in options and (is_1_1 or b"keep-alive" in options)
        self._is_read = self.length == 0

    @property
    def frees_the_connection(self) -> bool:
        """Whether the next request may follow on it."""
        return self._is_read and self._stays_open and not self._connection.buffer

    def body(self) -> AsyncIterator[bytes]:
        return self._chunks() if self._is_chunked else self._plain()

    async def _plain(self) -> AsyncIterator[bytes]:
        connection, left = self._connection, self.length
        while left != 0 and (connection.buffer or await connection.more()):
            piece = connection.take(left or len(connection.buffer))
            if left:
                left -= len(piece)
                self._is_read = not left
            yield piece
        if left:
            raise CutShort

    async def _chunks(self) -> AsyncIterator[bytes]:
        buffer, left = self._connection.buffer, 0
        while True:
            pieces, is_last = [], False
            while buffer and not is_last:
                if left:
                    pieces.append(self._connection.take(left))
                    left -= len(pieces[-1])
                elif line := _CHUNK_SIZE.match(buffer, 0, _CHUNK_LINE_BYTES):
                    left = int(line[1], 16)
                    is_last = not left
                    del buffer[: line.end()]
                elif len(buffer) >= _CHUNK_LINE_BYTES or b"\n" in buffer.lstrip():
                    raise FetchError(Outcome.BAD_ANSWER, f"no chunk size: {bytes(buffer[:40])!r}")
                else:
                    break
            if is_last and buffer == b"\r\n":  # otherwise the connection is given up, trailers and all
                buffer.clear()
                self._is_read = True
            if pieces:
                yield b"".join(pieces)
            if is_last:
                return
            if not (pieces or await self._connection.more()):  # more may have come while those were being used
                raise CutShort


async def read_answer(connection: Connection, *, may_lack_head: bool = False) -> Answer:
    """The final answer, past any that are 1xx. One that lacks a head is HTTP/0.9, and is taken only if it is HTML."""
    buffer, room = connection.buffer, limits.HEAD_BYTES
    while True:
        while (start := _start_in(connection)) is None:
            if len(buffer) >= (room if connection.is_reused else _STRAY_BYTES + 4) or not await connection.more():
                return await _without_head(connection, may_lack_head and not connection.is_reused)
        room -= len(connection.take(start))
        searched = 0
        while not (end := HEAD_END.search(buffer, searched, max(room, 0))):
            if len(buffer) >= room:
                raise FetchError(Outcome.BAD_ANSWER, "the headers have no end")
            searched = max(len(buffer) - 2, 0)
            if not await connection.more():
                return _ended_by_closing(connection)
        head = connection.take(end.end())
        answer, room, may_lack_head = Answer(connection, head), room - len(head), False
        if not 100 <= answer.status < 200:
            return answer


def _start_in(connection: Connection) -> int | None:
    """On a connection that was used before, what trailed the last body may come first."""
    if found := _START.match(connection.buffer):
        return found.end()
    found = _LATE_START.search(connection.buffer) if connection.is_reused else None
    return found.start() if found else None


def _ended_by_closing(connection: Connection) -> Answer:
    """Scripts that redirect may leave out the empty line. A page without it has been cut off."""
    with suppress(FetchError):
        answer = Answer(
            connection, connection.take(len(connection.buffer)) if connection.buffer.endswith(b"\n") else b""
        )
        if answer.status >= 300:
            return answer
    raise FetchError(Outcome.CONNECTION_LOST, "the server closed the connection amid its headers")


async def _without_head(connection: Connection, is_allowed: bool) -> Answer:
    if not connection.buffer:
        raise FetchError(Outcome.CONNECTION_LOST, "the server closed the connection without an answer")
    while is_allowed and len(connection.buffer) < _SNIFFED_BYTES and b"<" in connection.buffer:
        if not await connection.more():
            break
    if is_allowed and media_type_of(None, bytes(connection.buffer)) == "text/html":
        return Answer(connection, b"HTTP/1.0 200 OK\r\n\r\n")
    raise FetchError(Outcome.BAD_ANSWER, f"not HTTP: {bytes(connection.buffer[:40])!r}")
