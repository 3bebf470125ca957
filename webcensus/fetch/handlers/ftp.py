"""FTP, by RFC 959, 2428 and 3659: files, and the directory listings that Scrapy's own handler lacks."""

import asyncio
import mimetypes
import re
from urllib.parse import quote

from scrapy import Request

from webcensus.fetch.handlers.base import Handler, wants_only_text
from webcensus.fetch.handlers.streams import answer, chunks_of, connected, connected_for, one_line
from webcensus.fetch.requests import FetchError
from webcensus.fetch.visits import Turn
from webcensus.store.rows import Capture
from webcensus.web.documents.formats import DECLARED
from webcensus.web.headers import content_length
from webcensus.web.media import BINARY, FTP_LISTING, READABLE_TYPES
from webcensus.web.outcomes import Outcome
from webcensus.web.urls import origin_of, path_of

_TYPES = mimetypes.MimeTypes()  # Python's own table, the same on every machine
_NO_SUCH_PATH = (501, 550, 551, 553)
_LOWEST_DATA_PORT = 1024


class _Refusal(Exception):
    def __init__(self, code: int) -> None:
        """Only a reply about the path says that it is missing. The 53x replies are about who asks, and how."""
        self.status = 503 if code < 500 else 401 if 530 <= code < 540 else 404 if code in _NO_SUCH_PATH else 400


class _Control:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    async def reply(self) -> tuple[int, str]:
        first = line = await self._reader.readuntil()
        while first[3:4] == b"-" and not line.startswith(first[:3] + b" "):
            line = await self._reader.readuntil()
        return int(first[:3]), line[4:].decode("latin-1")

    async def ask(self, command: bytes | None = None) -> tuple[int, str]:
        """A reply that is not a refusal."""
        code, text = await self.try_asking(command)
        if code >= 400:
            raise _Refusal(code)
        return code, text

    async def try_asking(self, command: bytes | None) -> tuple[int, str]:
        if command:
            self._writer.write(command.replace(b"\xff", b"\xff\xff") + b"\r\n")
        return await self.reply()

    async def data_port(self) -> int:
        """The address in a PASV reply is ignored: data comes from the address that the guard approved."""
        code, text = await self.try_asking(b"EPSV")
        if code < 400:
            port = int(re.findall(r"\d+", text)[-1])
        else:
            high, low = re.findall(r"(?:\d+, ?){4}(\d+), ?(\d+)", (await self.ask(b"PASV"))[1])[0]
            port = int(high) * 256 + int(low)
        if port < _LOWEST_DATA_PORT:
            raise FetchError(Outcome.PORT_GUARDED, f"the server offered its data on port {port}")
        return port


class FtpHandler(Handler):
    async def fetch(self, request: Request, turn: Turn) -> None:
        capture = turn.capture
        # A URL's path starts at the folder that the login lands in (RFC 1738 3.2.2).
        path = one_line(re.sub(r";type=[aid]$", "", path_of(request.url)))[1:]
        async with connected_for(turn, self.proxies) as stream:
            control = _Control(*stream)
            try:
                await self._log_in(control, request.url)
                if not path or path.endswith(b"/"):
                    await self._list(control, path, capture)
                elif (await control.try_asking(b"CWD " + path))[0] < 400:
                    capture.redirect_to = request.url.partition(";type=")[0] + "/"
                    answer(capture, 301)
                else:
                    await self._retrieve(control, path, capture)
            except _Refusal as refusal:
                capture.stream = None
                answer(capture, refusal.status)
            stream[1].write(b"QUIT\r\n")

    async def _log_in(self, control: _Control, url: str) -> None:
        visitor = ("anonymous", self.job.options.contact or "webcensus@")
        user, password = (one_line(quote(part)) for part in self.job.credentials.get(origin_of(url), visitor))
        try:
            await control.ask()
            if (await control.ask(b"USER " + user))[0] >= 300:
                await control.ask(b"PASS " + password)
            await control.ask(b"TYPE I")
        except _Refusal as refusal:  # whatever its code, no path has been named yet
            raise refusal if refusal.status == 503 else _Refusal(530) from None

    async def _list(self, control: _Control, path: bytes, capture: Capture) -> None:
        if path:
            await control.ask(b"CWD " + path)
        capture.headers["content-type"] = FTP_LISTING
        has_mlsd = (await control.try_asking(b"OPTS MLST type;"))[1][:4] == "MLST"
        await self._transfer(control, b"MLSD" if has_mlsd else b"LIST", capture)

    async def _retrieve(self, control: _Control, path: bytes, capture: Capture) -> None:
        media_type, packing = _TYPES.guess_type("/" + path.decode("latin-1"))
        capture.media_type = BINARY if packing else media_type
        code, size = await control.try_asking(b"SIZE " + path)
        capture.bytes = content_length(size) if code == 213 else None
        if capture.media_type:
            capture.headers["content-type"] = capture.media_type
        is_read = capture.media_type in (*READABLE_TYPES, None) or (capture.reads_documents and media_type in DECLARED)
        if code == 213 and wants_only_text(capture) and not is_read:
            answer(capture, 200)
        else:
            await self._transfer(control, b"RETR " + path, capture)

    async def _transfer(self, control: _Control, command: bytes, capture: Capture) -> None:
        assert capture.address
        async with connected([(capture.address, await control.data_port())]) as (reader, _):
            code, _text = await control.ask(command)
            answer(capture, 200)
            await self.receive(capture, chunks_of(reader))
        if capture.stream and not capture.is_truncated and code < 200:
            await control.ask()  # only this reply tells a whole file from a broken-off one
