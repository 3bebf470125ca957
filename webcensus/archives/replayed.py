"""A record that was saved from a replay server, as the capture that the server was replaying (RFC 7089)."""

import re
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from typing import NamedTuple

from warcio.bufferedreaders import ChunkedDataReader

from webcensus.archives.readers.records import Record
from webcensus.web import limits
from webcensus.web.codings import unpacked
from webcensus.web.headers import HEAD_END, header_pairs, http_moment
from webcensus.web.media import HTML_TYPES, declared_type

# `/web/20100601120000id_/http://a.example/`. A server that keeps its own old versions sends Memento headers too.
_REPLAY_URL = re.compile(r"<?https?://([^/?]+)((?:/[^/?]+)*?/)\d{4,17}([a-z]{2}_)?/((?:https?|ftp)://?[^>]+)>?")
_ORIGINAL = re.compile(rb'<([^<>]+)>\s*;\s*rel="?(?:[\w ]+ )?original\b')
_INSERTS = (
    (b"<!-- BEGIN WAYBACK TOOLBAR INSERT -->", b"<!-- END WAYBACK TOOLBAR INSERT -->"),
    (b"<!-- WB Insert -->", b"<!-- End WB Insert -->"),
)
_HEAD_INSERT = re.compile(rb"(<head\b[^>]{0,999}>).{0,9999}?<!-- End Wayback Rewrite JS Include -->", re.I | re.S)
_ORIGINAL_HEADER = b"x-archive-orig-"
_OF_THE_ANSWER = (b"content-type", b"content-encoding", b"transfer-encoding", b"content-length", b"location")


class Replayed(NamedTuple):
    record: Record | None  # None if the server only redirects to a copy of another date
    server: str


def replayed(record: Record) -> Replayed | None:
    """None for any other record."""
    written = record.fields.get("warc-target-uri", "")
    url = _REPLAY_URL.fullmatch(written) if written.count(":/") > 1 and len(written) <= limits.URL_LENGTH else None
    if not url or not (end := HEAD_END.search(record.block)):
        return None
    server, folder, modifier, original = url.groups()
    head, payload = record.block[: end.end()], record.block[end.end() :]
    pairs = [(name.lower(), value) for name, value in header_pairs(head)]
    headers, prefix = dict(pairs), _prefix_of(server, folder)
    moment = http_moment(headers.get(b"memento-datetime", b"").decode("latin-1"))
    if not moment:
        return Replayed(None, server) if prefix.match(headers.get(b"location", b"")) else None
    named = _ORIGINAL.search(b",".join(value for name, value in pairs if name == b"link"))
    fields = {name: value for name, value in record.fields.items() if name != "warc-ip-address"}
    fields["warc-target-uri"] = named[1].decode(errors="surrogateescape") if named else original
    fields["warc-date"] = moment.isoformat()
    own = {name: prefix.sub(b"", headers[name]) for name in _OF_THE_ANSWER if name in headers}
    if modifier != "id_" and declared_type(own.get(b"content-type", b"").decode("latin-1")) in HTML_TYPES:
        with suppress(ValueError):
            payload = _restored(_content_of(payload, own), prefix)
            own = {name: own[name] for name in (b"content-type", b"location") if name in own}
            fields.pop("warc-payload-digest", None)
    kept = [(name.removeprefix(_ORIGINAL_HEADER), value) for name, value in pairs if name.startswith(_ORIGINAL_HEADER)]
    kept = [*(pair for pair in kept if pair[0] not in _OF_THE_ANSWER), *own.items()]
    block = b"\r\n".join([head.splitlines()[0], *(b": ".join(pair) for pair in kept), b"", payload])
    fields.pop("warc-block-digest", None)
    length = record.length + len(block) - len(record.block)
    return Replayed(replace(record, fields=fields, block=block, length=length), server)


def _prefix_of(server: str, folder: str) -> re.Pattern[bytes]:
    """What the server puts before each URL, with or without its own name."""
    host, path = (re.escape(part.encode(errors="surrogateescape")) for part in (server, folder))
    return re.compile(rb"(?:(?:https?:)?//%s)?%s(?:\d{4,17}(?:[a-z]{2}_)?|[a-z]{2}_)/(?=[a-z]+:/|//)" % (host, path))


def _content_of(payload: bytes, headers: dict[bytes, bytes]) -> bytes:
    """Raises ValueError if it is damaged or cut."""
    if b"chunked" in headers.get(b"transfer-encoding", b"").lower():
        payload = ChunkedDataReader(BytesIO(payload)).read()
    coding = headers.get(b"content-encoding", b"").decode("latin-1")
    is_unpacked = payload.lstrip().startswith(b"<")  # as browsers hand it to archivers
    content, cut = unpacked(payload, "" if is_unpacked else coding, limits.BODY_BYTES)
    if cut:
        raise ValueError(cut)
    return content


def _restored(html: bytes, prefix: re.Pattern[bytes]) -> bytes:
    """Without the server's banner and scripts, and with its links leading where they did."""
    for start, end in _INSERTS:
        before, _, rest = html.partition(start)
        html = before + rest.partition(end)[2] if end in rest else html
    if head := _HEAD_INSERT.search(html, 0, 20_000):
        html = html[: head.end(1)] + html[head.end() :]
    return prefix.sub(b"", html)
