"""One record, as a capture."""

import gzip
from io import BytesIO

import brotli
import pytest

from tests.support.archives import digest, http, warc
from webcensus.archives.captures import NoCapture, capture_of_line, capture_of_record
from webcensus.archives.digests import digest_from
from webcensus.archives.filters import Filters
from webcensus.archives.readers.containers import WARC
from webcensus.archives.readers.records import IndexLine
from webcensus.archives.readers.stream import Stream
from webcensus.pipelines.isolation import IsolatedReader

URL = "http://a.example/"
HTML = "<title>Café</title><p>Some text".encode()
UTF8 = "text/html; charset=utf-8"


def capture(data, filters=Filters()):  # noqa: B008
    [record] = WARC.records(Stream(BytesIO(data), is_gzip=False))
    reader = IsolatedReader(30)
    try:
        return capture_of_record(record, filters, reader)
    finally:
        reader.close()


def chunked(body):
    return b"".join(b"%x\r\n%s\r\n" % (len(piece), piece) for piece in (body[:7], body[7:], b""))


@pytest.mark.parametrize(
    "block",
    [
        http(HTML, media_type=UTF8),
        http(chunked(HTML), media_type=UTF8, Transfer_Encoding="chunked"),
        http(gzip.compress(HTML), media_type=UTF8, Content_Encoding="gzip"),
        http(brotli.compress(HTML), media_type=UTF8, Content_Encoding="br"),
        http(chunked(gzip.compress(HTML)), media_type=UTF8, Content_Encoding="gzip", Transfer_Encoding="Chunked"),
        http(HTML, media_type=UTF8, Content_Encoding="br", Transfer_Encoding="chunked", Content_Length=9),
        http(HTML, 206, UTF8, Content_Range=f"bytes 0-{len(HTML) - 1}/{len(HTML)}"),
        b"HTTP/1.1 100 Continue\r\n\r\n" + http(HTML, media_type=UTF8),
        b"HTTP/1.0 200\nno header\ncontent-type:\n text/html; charset=utf-8\n\n" + HTML,
        HTML,
        b"HTTP/1.1 200 Connection established\r\n\r\n" + http(HTML, media_type=UTF8),
    ],
    ids=["plain", "chunked", "gzip", "br", "both", "unpacked", "whole range", "100", "sloppy", "HTTP/0.9", "proxy"],
)
def test_a_body_gives_its_text_however_it_was_stored(block):
    found = capture(warc(URL, block))
    assert (found.title, found.text, found.bytes, found.is_truncated) == ("Café", "Some text", len(HTML), False)


def test_a_url_in_angle_brackets_is_the_same_as_without():
    assert capture(warc(f"<{URL}>", http(HTML))).capture_id == capture(warc(URL, http(HTML))).capture_id


def test_bytes_in_a_url_that_are_no_utf8_are_escaped():
    assert capture(warc(URL + "caf?", http(HTML)).replace(b"caf?", b"caf\xe9")).url == URL + "caf%E9"


@pytest.mark.parametrize(
    "record",
    [
        warc(URL, http(HTML), Truncated="length"),
        warc(URL, http(HTML), Segment_Number=1),
        warc(URL, http(HTML, 206, Content_Range="bytes 0-30/9000", Content_Length=31)),
        warc(URL, http(gzip.compress(b"<p>" + b" " * (20 << 20)), Content_Encoding="gzip")),
        warc(URL, http(chunked(HTML)[:-12], Transfer_Encoding="chunked")),
    ],
    ids=["marked", "segment", "range", "bomb", "chunks"],
)
def test_a_part_of_a_page_is_a_page_of_unknown_size(record):
    found = capture(record)
    assert (found.is_page, found.is_truncated, found.bytes) == (True, True, None)


def test_what_is_not_text_has_a_type_and_a_size_and_no_body():
    found = capture(warc(URL, http(bytes(20 << 20), media_type="video/mp4")))
    assert (found.is_page, found.media_type, found.bytes, found.body) == (False, "video/mp4", 20 << 20, None)


def test_robots_txt_is_a_fetch_and_no_page():
    found = capture(warc(URL + "robots.txt", http(HTML)))
    assert (found.kind, found.is_page, found.media_type) == ("robots", False, "text/html")


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        (warc("dns:a.example", b"192.0.2.1"), "bookkeeping"),
        (warc("urn:pageinfo:" + URL, b"{}", kind="resource"), "bookkeeping"),
        (warc("file:///a.html", HTML, kind="resource"), "other_scheme"),
        (warc(URL, b""), "empty"),
        (warc("http://[oops/", http(HTML)), "damaged"),
        (warc(URL, http(HTML), date="1970-01-01T00:00:00Z"), "damaged"),
        (warc(URL, http(HTML), date="2999-01-01T00:00:00Z"), "damaged"),
        (warc(URL, http(HTML), date="yesterday"), "damaged"),
        (warc(URL, http(HTML), Block_Digest=digest(http(HTML + b"!"))), "damaged"),
        (warc("http://nota.example/", http(HTML)), "outside_suffix"),
        (warc(URL, http(HTML), date="2009-12-31T23:59:59Z"), "outside_dates"),
        (warc(URL, http(HTML), date="2010-07-01T00:00:00Z"), "outside_dates"),
    ],
    ids=range(12),
)
def test_a_record_that_gives_no_capture_says_why(record, reason):
    filters = Filters.given(["a.example"], "2010", "June 2010")
    assert capture(warc("http://www.a.example/", http(HTML), date="2010-06-30T23:59:59.5Z"), filters).is_page
    with pytest.raises(NoCapture) as refusal:
        capture(record, filters)
    assert refusal.value.reason == reason


def test_each_spelling_of_a_digest_is_the_same_digest():
    of_nothing = ["sha1:3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ", "3i42h3s6nnfq2msvx7xzkyayscx5qbyj"]
    of_nothing += ["SHA-1:da39a3ee5e6b4b0d3255bfef95601890afd80709", "sha1:2jmj7l5rSw0yVb/vlWAYkK/YBwk="]
    assert set(map(digest_from, of_nothing)) == {"3I42H3S6NNFQ2MSVX7XZKYAYSCX5QBYJ"}


def test_a_body_shorter_than_it_was_declared_is_cut_and_a_missing_one_is_not_held():
    short, head = (capture(warc(URL, http(body, Content_Length=5000))) for body in (HTML, b""))
    assert (short.is_truncated, short.bytes) == (True, 5000)
    assert (head.is_page, head.is_indexed, head.text) == (True, True, None)


def test_an_index_that_dates_to_the_second_names_the_same_capture():
    line = IndexLine(0, f"k 20100601120000 {URL} text/html 200 {digest(HTML)} 9".encode(), None)
    record = warc(URL, http(HTML), date="2010-06-01T12:00:00.123Z")
    assert capture_of_line(line, Filters()).capture_id == capture(record).capture_id


def exchange(method, name, is_request_first):
    ids = [f"<urn:{name}:request>", f"<urn:{name}:answer>"]
    # The later record names the earlier, as wget and Heritrix have it.
    request = warc(
        URL,
        f"{method} / HTTP/1.1\r\n\r\n".encode(),
        kind="request",
        Record_ID=ids[0],
        Concurrent_To=None if is_request_first else ids[1],
    )
    answer = warc(URL, http(name), Record_ID=ids[1], Concurrent_To=ids[0] if is_request_first else None)
    return request + answer if is_request_first else answer + request


@pytest.mark.parametrize("is_request_first", [True, False])
def test_an_answer_to_post_is_no_capture_of_its_url(is_request_first):
    methods = {"first": "GET", "sent": "POST", "second": "GET", "allowed": "OPTIONS"}
    data = b"".join(exchange(method, name, is_request_first) for name, method in methods.items())
    items = list(WARC.records(Stream(BytesIO(data), is_gzip=False)))
    assert [item.block for item in items if hasattr(item, "block")] == [http("first"), http("second")]
    assert sorted(item.reason for item in items if hasattr(item, "reason")) == 4 * ["bookkeeping"] + 2 * [
        "other_method"
    ]


def test_headers_are_kept_less_cookies_and_only_where_a_server_sent_them():
    sent = capture(warc(URL, http(HTML, X_Frame_Options="DENY", Set_Cookie="id=1")))
    assert sent.response_headers == {"content-type": "text/html", "x-frame-options": "DENY"}
    assert capture(warc(URL, HTML, kind="resource")).response_headers is None
