"""One census of three years, imported newest first, and one of an index alone."""

import gzip
from hashlib import sha256

import pytest

from tests.support.archives import ARC_START, PACKINGS, arc, digest, http, page, warc
from tests.support.commands import captures, query, webcensus
from tests.support.server import links
from webcensus.report.exports.cdx import write_cdx
from webcensus.store.census import Census
from webcensus.store.history import history_of
from webcensus.store.publish import open_published

A, B = "http://a.example", "http://b.example"
HOME = "<title>Home</title><img src=x>" + links("next", B + "/")
Y2012 = "2012-03-01T00:00:00Z"


def revisit(url, html, block=http(), **fields):  # noqa: B008
    return warc(url, block, Y2012, "revisit", Payload_Digest=html and digest(html.encode()), **fields)


FILES = {
    "2014.cdx": b"""k 20140101000000 http://a.example/ text/html 404 - 9
k 20140101000000 http://a.example/listed text/html 200 - 9
k 20140101000000 http://a.example/removed text/html 200 - 9
k 20140101000000 http://a.example/a.png image/png 200 - 9
k 2014 broken
""",
    "2012.warc.gz": PACKINGS["members"](
        [
            revisit(A + "/", HOME),
            revisit(A + "/mirror/", HOME),
            revisit(A + "/lost", "its original is in no file"),
            revisit(A + "/same", None, http(status=304, media_type=None)),
            revisit(A + "/by-id", None, b"", Refers_To="<urn:uuid:1>"),
            page(A + "/edited", "<title>Second</title>", Y2012),
            warc(A + "/removed", http("", 404), Y2012),
            page(A + "/gone", "<title>Page not found</title>", Y2012),
            warc(A + "/", b"GET / HTTP/1.1\r\n\r\n", Y2012, "request"),
        ]
    ),
    "2010.arc": ARC_START
    + b"".join(
        arc(url, http(html))
        for url, html in {
            A + "/": HOME,
            A + "/same": "<title>Same</title>",
            A + "/edited": "<title>First</title>",
            A + "/removed": "<title>Removed</title>",
            A + "/gone": "<title>Gone</title>",
            B + "/": "<title>B</title>" + links("http://c.example/"),
        }.items()
    ),
    "2010.warc": warc(A + "/by-id", http("<title>By id</title>"), Record_ID="<urn:uuid:1>")
    + page(A + "/", HOME)
    + warc("http://banners.example/a.gif", http("GIF89a", media_type="image/gif")),
}


def imported(census, names, status):
    for name in names:
        (census.parent / name).write_bytes(FILES[name])
    webcensus("import", *names, "--census", census, cwd=census.parent, status=status)


@pytest.fixture(scope="module")
def years(once):
    return once(lambda census: imported(census, list(FILES), 3), "years")


def test_pages_are_the_latest_by_capture_time_and_an_index_never_replaces_content(years):
    assert dict(query(years, "select url, title from pages")) == {
        A + "/": "Home",
        A + "/mirror/": "Home",
        A + "/same": "Same",
        A + "/by-id": "By id",
        A + "/edited": "Second",
        A + "/gone": "Page not found",
        A + "/lost": None,
        A + "/listed": None,
        A + "/removed": None,
        B + "/": "B",
    }


def test_copies_and_soft_404s_do_not_count_in_archives_either(years):
    uncounted = query(years, "select url, uncounted_reason from pages where not is_counted")
    assert dict(uncounted) == {A + "/mirror/": "copy", A + "/gone": "soft_404"}


def test_a_revisit_is_its_originals_content_or_is_marked_unresolved(years):
    assert dict(query(years, "select url, outcome from fetches where is_revisit")) == dict.fromkeys(
        (A + "/", A + "/mirror/", A + "/same", A + "/by-id"), "ok"
    ) | {A + "/lost": "unresolved_revisit"}


def test_a_revisit_of_another_url_has_links_of_its_own(years):
    found = query(years, "select source_url, target_url from links where target_url like '%next' order by all")
    assert found == [(A + "/", A + "/next"), (A + "/mirror/", A + "/mirror/next")]


def test_a_capture_held_in_two_formats_is_one_fetch(years):
    assert query(years, "select count(*) from fetches where url = ? and period = '2010'", A + "/") == [(1,)]


def test_each_capture_says_where_its_record_lies(years):
    places = "select archive_file, archive_offset, record_id, digest from fetches where url = ? order by fetched_at"
    by_id = digest(b"<title>By id</title>").removeprefix("sha1:")
    first, repeat = query(years, places, A + "/by-id")
    assert first == ("2010.warc", 0, "urn:uuid:1", by_id)
    assert (repeat[0], *repeat[2:]) == ("2012.warc.gz", None, by_id)
    assert gzip.decompress(FILES["2012.warc.gz"][repeat[1] :]).startswith(
        revisit(A + "/by-id", None, b"", Refers_To="<urn:uuid:1>")
    )
    assert query(years, places, B + "/")[0][:2] == ("2010.arc", FILES["2010.arc"].index(b"\n" + B.encode()) + 1)
    assert query(years, places, A + "/listed") == [(None,) * 4]


def test_the_cdx_has_a_sorted_file_a_year_of_nine_fields(years, tmp_path):
    with open_published(Census(years)) as warehouse:
        written = write_cdx(warehouse, tmp_path)
    assert {path.name: count for path, count in written.items()} == {"2010.cdx": 8, "2012.cdx": 8, "2014.cdx": 4}
    old, later, _ = (path.read_text().splitlines() for path in written)
    assert old == sorted(old)
    assert old[0] == " CDX N b a m s k r V g"
    by_id = digest(b"<title>By id</title>").removeprefix("sha1:")
    assert f"example,a)/by-id 20100601120000 {A}/by-id text/html 200 {by_id} - 0 2010.warc" in old
    assert f"example,a)/ 20120301000000 {A}/ warc/revisit - {digest(HOME.encode())[5:]} - 0 2012.warc.gz" in later


def test_each_year_holds_its_own_captures(years):
    by_year = "select period, value from statistics_by_period where name = ? order by period"
    assert query(years, by_year, "page_urls") == [("2010", 7), ("2012", 7), ("2014", 2)]
    assert query(years, by_year, "pages") == [("2010", 7), ("2012", 5), ("2014", 2)]
    assert query(years, by_year, "sites") == [("2010", 2), ("2012", 1), ("2014", 1)]
    assert query(years, by_year, "links") == [("2010", 3), ("2012", 2), ("2014", None)]
    changes = query(years, "select change, count from page_changes_by_period where period = '2012'")
    assert dict(changes) == {"unchanged": 3, "changed": 1, "gone": 2, "not_checked": 1, "new": 1}
    assert query(years, "select change from site_changes where site = 'b.example' order by period") == [
        ("new",),
        ("not_checked",),
        ("not_checked",),
    ]


def test_what_an_index_lacks_stays_out_of_the_denominators(years):
    figures = query(years, "select name, numerator, denominator from statistics where name like 'pages%'")
    assert {("pages", 8, None), ("pages_with_images", 1, 5)} <= set(figures)
    assert query(years, "select bytes, words, links, is_noindex from pages where url = ?", A + "/listed") == [
        (None,) * 4
    ]


def test_a_site_of_which_only_an_image_is_held_is_a_resource_of_others(years):
    found = query(years, "select site, is_in_scope, is_complete from sites where is_resource_only")
    assert found == [("banners.example", False, None)]


def test_the_books_balance(years):
    assert query(years, "select file, records_read, imported, skipped, damaged from imports order by file") == [
        ("2010.arc", 7, 6, 1, 0),
        ("2010.warc", 3, 3, 0, 0),
        ("2012.warc.gz", 9, 8, 1, 0),
        ("2014.cdx", 5, 4, 1, 1),
    ]
    damage = query(years, "select file_offset from import_skips where reason = 'damaged'")
    assert damage == [(FILES["2014.cdx"].index(b"k 2014 broken"),)]


def test_an_archive_has_nothing_to_mend(years):
    assert query(years, "select count(*) > 0 from pages where uncounted_reason = 'soft_404' or is_orphan") == [(True,)]
    assert query(years, "from findings") == []


def test_the_report_says_what_the_archives_lack(years):
    assert query(years, "select reason, count from unread_urls where reason = 'not_in_archive'") == [
        ("not_in_archive", 2)
    ]
    report = (years / "report/index.html").read_text()
    assert "21 were imported: 20 captures, as a copy counts once" in (years / "report/coverage.html").read_text()
    for text in ("Archived 2010-06-01 to 2014-01-01", "1 damaged record", "5 of 8 pages came with content"):
        assert text in report


def test_an_index_alone_claims_nothing_about_content_or_links(tmp_path):
    imported(census := tmp_path / "census", ["2014.cdx"], 3)
    known = dict(query(census, "select name, value from statistics where value is not null"))
    assert (known["pages"], known["urls"]) == (2, 4)
    assert not {"bytes", "links", "mean_page_words", "orphan_pages", "sites_cited_by_none", "complete_sites"} & set(
        known
    )
    assert query(census, "select in_sites, out_links, pagerank, is_complete from sites") == [(None,) * 4]


def entries_of_files(census):
    with history_of(Census(census)) as history:
        columns = 'file, sha256, filters, fate, records, "offset"'
        return list(history.select(f"select {columns} from import_entries where format != 'census' order by all"))


def test_merged_censuses_keep_their_original_files_and_each_row_its_origin(years, tmp_path):
    (tmp_path / "2010.warc").write_bytes(FILES["2010.warc"])
    merged, again = tmp_path / "merged", tmp_path / "again"
    webcensus("import", tmp_path / "2010.warc", "--census", merged, "--no-build")
    webcensus("import", years, "--census", merged, "--no-build")
    webcensus("import", merged, years, "--census", again, "--no-build")
    assert entries_of_files(again) == entries_of_files(years)
    hashes = {sha256(content).hexdigest(): name for name, content in FILES.items()}
    assert {hashes[row["imported_from"][0]] for row in captures(again) if row["url"] == B + "/"} == {"2010.arc"}
    assert "Already imported" in webcensus("import", tmp_path / "2010.warc", "--census", again, "--no-build").stderr


def test_another_census_gives_the_same_pages_and_links(model_census, tmp_path):
    webcensus("import", model_census, "--census", tmp_path)
    for rows in ("from pages order by url", "from links order by all", "from site_links order by all"):
        assert query(tmp_path, rows) == query(model_census, rows)
    checks = "select url from fetches where kind = 'soft_404_check' order by url"
    assert query(tmp_path, checks) == query(model_census, checks) != []
    [(fetched,)] = query(model_census, "select count(*) from fetches where period is not null")
    assert query(tmp_path, "select file, format, imported from imports") == [(model_census.name, "census", fetched)]
