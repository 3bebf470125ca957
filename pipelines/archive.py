"""Step 0, with `--warc`: write each answer as it came, in WARC 1.1."""

from base64 import b32encode
from bisect import bisect_left
from hashlib import sha1
from importlib.metadata import version
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import IO, Any

import pyarrow as pa
from warcio import StatusAndHeaders, WARCWriter

from webcensus.store.history import Record, history_of
from webcensus.store.rows import GUESSES, Capture, Exchange, Kind
from webcensus.web.outcomes import Outcome
from webcensus.web.url_keys import key_of
from webcensus.web.urls import path_of

_FILE_BYTES = 1_000_000_000  # the size that the standard recommends
_NOT_MODIFIED = "http://netpreserve.org/warc/1.1/revisit/server-not-modified"
_NOT_DOWNLOADED = "unspecified"
_RESPONSE = "application/http; msgtype=response"
_DATE = "%Y-%m-%dT%H:%M:%S.%fZ"
_ORIGINALS = (
    "select key, url, fetched_at, record_id, payload_digest from validators where record_id is not null order by key"
)
_ANSWERED = {Outcome.OK, Outcome.NOT_MODIFIED, Outcome.REDIRECT, Outcome.ERROR_STATUS}
_CUTS = {Outcome.BODY_CAP: "length", Outcome.TIME_CAP: "time", Outcome.PARTIAL_BODY: "disconnect"}
_SECRET_HEADERS = ("authorization", "proxy-authorization", "cookie")


class ArchivePipeline:
    def __init__(self, spider: Any) -> None:
        self._spider = spider
        folder, run_id = spider.session.job.census.warcs, spider.session.run.id
        self._paths = (folder / f"{run_id}-{number:05}.warc.gz" for number in count(1))
        self._file: IO[bytes] | None = None
        self._originals: pa.Table | None = None

    def process_item(self, capture: Capture) -> Capture:
        if _is_of_no_resource(capture):
            return capture
        is_http = capture.turn.exchange is not None
        if capture.outcome in _CUTS or capture.outcome in (_ANSWERED if is_http else {Outcome.OK}):
            with self._spider.stopping_on_errors():
                if self._file is None or self._file.tell() >= _FILE_BYTES:
                    self._begin(next(self._paths))
                self._write(capture)
        return capture

    def _write(self, capture: Capture) -> None:
        assert self._file
        is_repeat = capture.outcome is Outcome.NOT_MODIFIED
        original = self._original_of(capture) if is_repeat else None
        records = _records(capture, original)
        field = records[0].rec_headers.get_header
        capture.archive_file, capture.archive_offset = Path(self._file.name).name, self._file.tell()
        capture.record_id = field("WARC-Record-ID").strip("<>")
        self._append(records)
        if original or not (is_repeat or field("WARC-Truncated") == _NOT_DOWNLOADED):
            capture.payload_digest = (field("WARC-Payload-Digest") or "").removeprefix("sha1:") or None

    def _original_of(self, capture: Capture) -> Record | None:
        """The capture whose validators were sent. Arrow holds a million of them in a fraction of a dict's memory."""
        if self._originals is None:
            session = self._spider.session
            with history_of(session.job.census, session.run.round, session.run.id, is_frugal=True) as history:
                self._originals = history.table(_ORIGINALS)
        key = key_of(capture.url)
        place = bisect_left(self._originals["key"], key, key=pa.StringScalar.as_py)
        return next((row for row in self._originals.slice(place, 1).to_pylist() if row["key"] == key), None)

    def close_spider(self) -> None:
        if self._file:
            with self._spider.stopping_on_errors():
                self._file.close()

    def _begin(self, path: Path) -> None:
        self.close_spider()
        path.parent.mkdir(exist_ok=True)
        self._file = path.open("xb")
        about = {"software": f"webcensus/{version('webcensus')}", "format": "WARC File Format 1.1", "robots": "obey"}
        self._append([_writer(BytesIO()).create_warcinfo_record(path.name, about)])

    def _append(self, records: list[Any]) -> None:
        """In one write, so that a kill leaves no half record."""
        assert self._file
        packed = BytesIO()
        for record in records:
            _writer(packed).write_record(record)
        self._file.write(packed.getbuffer())
        self._file.flush()


def _is_of_no_resource(capture: Capture) -> bool:
    """A URL that we made up does not belong in an archive of the site."""
    return capture.kind in GUESSES and (capture.kind is Kind.SOFT_404_CHECK or capture.stream is None)


def _writer(file: IO[bytes]) -> Any:
    return WARCWriter(file, gzip=True, warc_version="1.1")


def _records(capture: Capture, original: Record | None) -> list[Any]:
    exchange, build = capture.turn.exchange, _writer(BytesIO()).create_warc_record
    date = {"WARC-Date": f"{capture.fetched_at:{_DATE}}"}
    url = capture.url.partition("#")[0]
    body, fields = _body(capture), date | _fields(capture)
    if body is None:
        body, fields["WARC-Truncated"] = b"", _NOT_DOWNLOADED
    if exchange is None:
        media_type = capture.headers.get("content-type") or capture.media_type or "unknown/unknown"
        return [build(url, "resource", BytesIO(body), len(body), media_type, fields)]
    is_private = "authorization" in map(str.lower, exchange.sent)
    block = _head(exchange.status_line, exchange.received, is_private) + body
    fields["WARC-Payload-Digest"] = "sha1:" + b32encode(sha1(body, usedforsecurity=False).digest()).decode()
    if original:  # replay tools would serve a 304's own head, and browsers show nothing, so that is kept beside it
        fields.pop("WARC-Truncated", None)
        answer = build(url, "revisit", BytesIO(), 0, _RESPONSE, fields | _reference_to(original))
    else:  # warcio would respell the headers of a response, but leaves a resource's block as it is
        answer = build(url, "resource", BytesIO(block), len(block), _RESPONSE, fields)
        answer.rec_headers.replace_header("WARC-Type", "response")
    sent = [(name, value) for name, value in exchange.sent.items() if name.lower() not in _SECRET_HEADERS]
    head = StatusAndHeaders(f"GET {path_of(url)} HTTP/1.1", sent, is_http_request=True)
    fields = date | {"WARC-Concurrent-To": answer.rec_headers.get_header("WARC-Record-ID")}
    request = build(url, "request", BytesIO(), 0, warc_headers_dict=fields, http_headers=head)
    beside = [build(url, "metadata", BytesIO(block), len(block), _RESPONSE, fields)] if original else []
    return [answer, request, *beside]


def _reference_to(original: Record) -> dict[str, str]:
    return {
        "WARC-Profile": _NOT_MODIFIED,
        "WARC-Refers-To": f"<{original['record_id']}>",
        "WARC-Refers-To-Target-URI": original["url"],
        "WARC-Refers-To-Date": f"{original['fetched_at']:{_DATE}}",
        "WARC-Payload-Digest": f"sha1:{original['payload_digest']}",
    }


def _fields(capture: Capture) -> dict[str, str]:
    role = capture.kind if capture.kind is not Kind.CONTENT else "seed" if capture.turn.visit.seed else None
    role = Kind.SITEMAP if role is Kind.SITEMAP_GUESS else role
    fields = {"WARC-IP-Address": capture.address, "WARC-Truncated": _CUTS.get(capture.outcome), "Webcensus-Role": role}
    return {name: str(value) for name, value in fields.items() if value}


def _body(capture: Capture) -> bytes | None:
    """None if it was not downloaded."""
    if capture.stream is None:
        exchange: Exchange | None = capture.turn.exchange
        return exchange.error_body if exchange else None
    capture.stream.seek(0)
    return capture.stream.read()


def _head(status_line: str, headers: list[tuple[bytes, bytes]], is_private: bool) -> bytes:
    lines = [status_line.encode(errors="replace")]
    for name, value in headers:
        if name.lower() == b"transfer-encoding":  # the chunks are joined already; Common Crawl marks that so
            name = b"X-Crawler-" + name
        if not (is_private and name.lower() == b"set-cookie"):
            lines.append(name + b": " + value)
    return b"\r\n".join([*lines, b"", b""])
