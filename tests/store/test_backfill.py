"""Parts that are too old to have a column."""

import pyarrow.parquet as pq
import pytest

from tests.support.commands import captures, crawl, webcensus
from tests.support.server import Answer, links
from webcensus.store.backfill import backfill
from webcensus.store.census import Census
from webcensus.warehouse.part_suite import check_parts

A = "http://a.example"
HEADERS = {"X-Robots-Tag": "noindex", "Content-Language": "cy", "Refresh": "9; url=/next"}


@pytest.fixture
def old(web):
    """A crawl that was stopped after one page, landed without three of today's columns."""
    home = "<title>Café</title><link rel=canonical href=/home>" + links("/next")
    web.routes = {f"{A}/": Answer(home.encode("cp1252"), headers=HEADERS), f"{A}/next": "next"}
    crawl(web, f"{A}/", max_pages=1)
    for part in Census(web.census).parts("captures"):
        pq.write_table(pq.ParquetFile(part).read().drop_columns(["canonical_url", "reader_version", "server"]), part)
    return Census(web.census)


def filled(census):
    backfill(census)
    copies = list(census.cache.glob("backfill/captures/*"))
    return [row for copy in copies for row in pq.ParquetFile(copy).read().to_pylist() if row["is_page"]], copies


def test_a_page_field_is_filled_in_once_and_what_the_headers_said_stays(old):
    check_parts(old)
    [row], [copy] = filled(old)
    assert (row["canonical_url"], row["title"], row["server"]) == (f"{A}/home", "Café", None)
    assert (row["is_noindex"], row["is_nofollow"], row["language"]) == (True, False, "cy")
    assert row["refresh_to"] == f"{A}/next"
    written_at = copy.stat().st_mtime_ns
    assert filled(old) == ([row], [copy])
    assert copy.stat().st_mtime_ns == written_at
    for part in old.parts("captures"):
        part.unlink()
    assert filled(old) == ([], [])


def test_a_crawl_goes_on_from_them_and_another_census_imports_them(web, old, tmp_path):
    crawl(web)
    assert web.asked == [f"{A}/", f"{A}/next"]
    webcensus("import", old.path, "--census", tmp_path / "other", "--no-build")
    imported = {row["url"]: row["canonical_url"] for row in captures(tmp_path / "other") if row["is_page"]}
    assert imported == {f"{A}/": None, f"{A}/next": None}
    assert [row["canonical_url"] for row in filled(Census(tmp_path / "other"))[0]] == [f"{A}/home"]
