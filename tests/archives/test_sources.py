"""WAT, WET, the columnar index, and records that were saved from a replay server, as captures."""

import gzip
from datetime import UTC, datetime
from io import BytesIO

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.support.archives import PACKINGS, anchors, digest, http, page, typed, warc, wat, wet
from tests.support.commands import captures, webcensus
from webcensus.archives.captures import NoCapture
from webcensus.archives.filters import Filters
from webcensus.archives.items import capture_of
from webcensus.archives.listing import pages_in
from webcensus.archives.readers.containers import WARC
from webcensus.archives.readers.records import IndexLine, Skipped
from webcensus.archives.readers.stream import Stream
from webcensus.errors import Refused
from webcensus.pipelines.isolation import IsolatedReader

A = "http://a.example/"
JUNE = datetime(2010, 6, 1, 12, tzinfo=UTC)


def taken(item, filters=Filters()):  # noqa: B008
    """The capture, or why there is none."""
    try:
        return item.reason if isinstance(item, Skipped) else capture_of(item, "a.warc", filters, IsolatedReader(30))
    except NoCapture as no:
        return no.reason


def read(*records, **more):
    return [taken(item, **more) for item in WARC.records(Stream(BytesIO(b"".join(records)), is_gzip=False))]


HTML = """<html lang=de><title>A &amp; B</title><base href=/docs/><meta name=robots content=noindex>
<meta name=description content='About us'><link rel=canonical href=one><a href='x?a=1&amp;b=2#top'>To x</a>
<img src=i.png><map><area href=/y alt=Y></map><iframe src=//b.example/></iframe><a rel='ugc nofollow' href='http://['>bad</a>"""
SUMMARY = {
    "Head": {
        "Title": "A & B",
        "Base": "/docs/",
        "Metas": [
            {"name": "HTML@/lang", "content": "de"},
            {"name": "robots", "content": "noindex"},
            {"name": "description", "content": "About us"},
        ],
        "Link": [{"path": "LINK@/href", "url": "one", "rel": "canonical"}],
    },
    "Links": [
        {"path": "A@/href", "url": "x?a=1&b=2#top", "text": "To x"},
        {"path": "IMG@/src", "url": "i.png"},
        {"path": "AREA@/href", "url": "/y", "alt": "Y"},
        {"path": "IFRAME@/src", "url": "//b.example/"},
        {"path": "A@/href", "url": "http://[", "rel": "ugc nofollow", "text": "bad"},
        {},
    ],
}


def test_a_wat_gives_what_its_warc_does_of_links_and_head_and_claims_nothing_else():
    whole, summary = read(page(A, HTML), wat(A, SUMMARY, Payload_Digest=digest(HTML.encode())))
    for name in ("capture_id", "links", "title", "language", "description", "canonical_url", "is_noindex", "is_page"):
        assert getattr(summary, name) == getattr(whole, name), name
    assert summary.links.urls == [A + "docs/x?a=1&b=2", A + "y", "http://b.example/", "http://["]
    assert (summary.text, summary.words, summary.images, summary.has_doctype, summary.body) == (None,) * 5
    assert (summary.archive_file, summary.archive_offset, summary.bytes) == ("original.warc.gz", 77, 1234)


def test_older_wats_left_character_references_as_they_stood():
    old, new = read(*(wat(A, {"Links": anchors("?a&amp;copy=1")}, version=version) for version in ("", "/1.0")))
    assert (old.links.urls, new.links.urls) == ([A + "?a&copy=1"], [A + "?a&amp;copy=1"])


def test_a_wat_tells_of_redirects_files_and_bookkeeping_too():
    request = {"HTTP-Request-Metadata": {"Request-Message": {"Method": "POST", "Path": "/"}}}
    moved, image, *others = read(
        wat(A, status=301, headers={"Location": "/new", "Set-Cookie": ["a=1", "b=2"]}),
        wat(A, headers={"Content-Type": "image/png", "Content-Encoding": "gzip"}),
        wat(A, payload=request, Type="request", Record_ID="<urn:1>"),
        wat(A, {}, Concurrent_To="<urn:1>"),
        wat(A, Type="metadata"),
        typed(warc(A, b'{"an": "archiver\'s own note"}', kind="metadata"), "application/json"),
        typed(warc(A, b"%PDF", kind="conversion"), "application/pdf"),
    )
    assert (moved.redirect_to, image.is_page, image.bytes) == (A + "new", False, None)
    assert others == ["bookkeeping", "other_method", "bookkeeping", "bookkeeping", "derived"]


@pytest.mark.parametrize("html", [[], {"Links": 7}, {"Links": ["x"]}, {"Head": {"Metas": {"a": 1}}}, {"Head": "x"}])
def test_a_wat_record_of_another_shape_is_damaged(html):
    assert read(wat(A, html)) == ["damaged"]


def test_half_a_surrogate_pair_in_a_wat_can_be_stored():
    [capture] = read(
        wat(A, {"Head": {"Title": "\ud800"}, "Links": [{"path": "A@/href", "url": "/", "text": "\udc80"}]})
    )
    assert (capture.title, capture.links.anchors) == ("\ufffd", ["\ufffd"])


def test_a_wet_gives_text_and_claims_nothing_else():
    [capture] = read(wet(A, "Café\nthree more words", Refers_To="<urn:1>"))
    assert (capture.text, capture.words, capture.fetched_at) == ("Café three more words", 4, JUNE)
    assert (capture.status, capture.media_type, capture.bytes, capture.title, capture.archive_file) == (None,) * 5


@pytest.mark.parametrize(
    ("line", "is_taken"),
    [
        ('k 20100601120000 {"url": "http://a.example/", "status": "200", "method": "POST"}', False),
        ('example,a)/?__wb_method=post&q=1 20100601120000 {"url": "http://a.example/"}', False),
        ("example,a)/?__wb_method=options 20100601120000 http://a.example/ text/html 200 - 9", False),
        ('{"urlkey": "k?__wb_method=put", "timestamp": "20100601120000", "url": "http://a.example/"}', False),
        ('k 20100601120000 {"url": "http://a.example/", "status": "200", "method": "GET"}', True),
    ],
)
def test_an_index_line_for_a_post_is_no_capture(line, is_taken):
    assert (taken(IndexLine(0, line.encode(), None)) != "other_method") == is_taken


@pytest.mark.parametrize(
    ("date", "meant"),
    [
        ("2009-03-65T08:43:07-0800", datetime(2009, 3, 6, 16, 43, 7, tzinfo=UTC)),
        ("2009-04-119T23:00:00-0700", datetime(2009, 4, 30, 6, tzinfo=UTC)),
        ("2009-03-05T08:43:07-0800", datetime(2009, 3, 5, 16, 43, 7, tzinfo=UTC)),
        ("2009-01-65T08:43:07-0800", None),
    ],
)
def test_a_day_past_31_is_a_day_of_the_year_if_the_month_agrees(date, meant):
    [capture] = read(warc(A, http("x"), date, version="0.18"))
    assert getattr(capture, "fetched_at", None) == meant


REPLAY = "https://replay.example/web/20100601120000"
MEMENTO = {"Memento_Datetime": "Tue, 01 Jun 2010 12:00:00 GMT", "X_Archive_Orig_Server": "Apache", "Server": "nginx"}
REPLAYED = f"""<html><head><script src=/_static/wombat.js></script><!-- End Wayback Rewrite JS Include -->
<title>Old</title></head><body><!-- BEGIN WAYBACK TOOLBAR INSERT --><a href=/help>12 captures</a>
<!-- END WAYBACK TOOLBAR INSERT --><a href=near>near</a> <a href="/web/20100601120000/{A}far">far</a>
<a href="{REPLAY}mp_/https://b.example/">b</a> <a href=/web/2010/news>news</a>"""


def saved(url, block):
    return warc(url, block, "2024-01-01T00:00:00Z", IP_Address="192.0.2.9")


@pytest.mark.parametrize("coding", [None, "gzip"])
def test_a_page_saved_from_a_replay_server_is_its_originals_capture(coding):
    body = gzip.compress(REPLAYED.encode()) if coding else REPLAYED.encode()
    link = f'<{A}Dir/>; rel="original", <{REPLAY}/{A}>; rel="first memento"'
    block = http(body, Link=link, Content_Encoding=coding, Content_Length=len(body), **MEMENTO)
    [capture] = read(saved(f"{REPLAY}/http://a.example/dir/", block), filters=Filters(within=("a.example",)))
    assert (capture.url, capture.fetched_at, capture.server, capture.address) == (A + "Dir/", JUNE, "Apache", None)
    assert capture.links.urls == [A + "Dir/near", A + "far", "https://b.example/", A + "web/2010/news"]
    assert (capture.text, capture.scripts, capture.is_truncated) == ("near far b news", 0, False)


def test_a_replayed_redirect_is_the_originals_and_the_servers_own_is_no_capture():
    original, own, lookalike, own_history = read(
        saved(f"{REPLAY}/{A}old", http(status=301, Location=f"{REPLAY}/{A}new", **MEMENTO)),
        saved(f"https://replay.example/web/2010/{A}", http(status=302, Location=f"{REPLAY}/{A}")),
        saved(f"{REPLAY}/{A}", http("No Memento headers")),
        saved(A + "wiki?oldid=7", http("A wiki's own old version", Link=f'<{A}wiki>; rel="original"', **MEMENTO)),
    )
    assert (original.url, original.redirect_to, own) == (A + "old", A + "new", "bookkeeping")
    assert (lookalike.url, own_history.url) == (f"{REPLAY}/{A}", A + "wiki?oldid=7")


def write_index(path, **more):
    columns = {
        "url": [A, A + "old", "http://b.example/?a.example", "http://c.example/a.png", None],
        "fetch_time": pa.array([JUNE.replace(tzinfo=None)] * 5, pa.timestamp("ns")),
        "fetch_status": pa.array([200, 301, 200, 200, 200], pa.int16()),
        "fetch_redirect": [None, "/new", None, None, None],
        "content_digest": [digest(b"x")[5:]] * 5,
        "content_mime_type": ["text/html"] * 3 + ["image/png"] * 2,
        "warc_filename": ["crawl-data/a.warc.gz"] * 5,
        "warc_record_offset": pa.array(range(5), pa.int32()),
    }
    pq.write_table(pa.table(columns), path, row_group_size=3, use_deprecated_int96_timestamps=True, **more)


def test_a_columnar_index_is_imported_and_its_counts_add_up(tmp_path):
    write_index(tmp_path / "index")
    told = webcensus("import", "index", "--within", "a.example", "--no-build", cwd=tmp_path).stderr
    assert "Read 5 records: 2 imported, 3 skipped." in told
    names = ("url", "fetched_at", "status", "redirect_to", "is_page", "archive_file", "archive_offset")
    assert sorted(tuple(map(row.get, names)) for row in captures(tmp_path / "census")) == [
        (A, JUNE, 200, None, True, "crawl-data/a.warc.gz", 0),
        (A + "old", JUNE, 301, A + "new", False, "crawl-data/a.warc.gz", 1),
    ]


def test_an_archive_or_an_index_is_a_list_of_its_pages(tmp_path):
    records = [page(A, "x"), page(A, "y"), warc(A + "gone", http("", 404)), warc(A + "a", http(media_type="image/png"))]
    files = {
        "a.warc.zst": PACKINGS["frames"](records),
        "a.wet": wet(A, "x"),
        "a.cdx": f"k 20100601120000 {A} text/html 200 - 9\nk 20100601120000 {A}x text/html 302 - 9\n".encode(),
        "list.csv": f"url\n{A}\n".encode(),
        "list.jsonl": f'{{"url": "{A}", "timestamp": "2010-06-01T00:00:00Z"}}'.encode(),
        "no-page.warc": records[2],
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    assert [pages_in(str(tmp_path / name)) for name in list(files)[:5]] == [([A], [])] * 3 + [None] * 2
    with pytest.raises(Refused, match="holds no page"):
        pages_in(str(tmp_path / "no-page.warc"))
    write_index(tmp_path / "index")
    urls, [problem] = pages_in(str(tmp_path / "index"))
    assert (urls, "URL is missing" in problem) == ([A, "http://b.example/?a.example"], True)
    webcensus("estimate", "a.cdx", "a.warc.zst", "--no-build", cwd=tmp_path)
    listed = pq.read_table(tmp_path / "census/raw/listed", columns=["list_number", "url"]).to_pylist()
    assert listed == [{"list_number": 1, "url": A}, {"list_number": 2, "url": A}]
