import json
import shutil
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.support.commands import crawl, query, run, webcensus
from tests.support.server import Answer, links, text
from webcensus.errors import Failed
from webcensus.store.census import Census
from webcensus.warehouse.health_suite import measure_health
from webcensus.warehouse.part_suite import check_parts


@pytest.fixture
def copy(model_census, tmp_path):
    return Path(shutil.copytree(model_census, tmp_path / "copy"))


def largest_part(census):
    return max((census / "raw/captures").iterdir(), key=lambda part: part.stat().st_size)


def with_column(part, name, values):
    table = pq.read_table(part)
    pq.write_table(table.set_column(table.schema.get_field_index(name), name, values(table[name].to_pylist())), part)


def test_a_copy_rebuilds_to_the_same_tables_with_a_repeated_part_and_the_file_held_open(model_census, copy):
    shutil.rmtree(copy / ".cache")
    shutil.copy(largest_part(copy), copy / "raw/captures/left-by-a-killed-merge.parquet")
    hold = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", hold, copy / "census.duckdb"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as client:
        client.stdout.readline()
        # The installed program, unlike a fork, loads everything itself and hashes with a seed of its own.
        program = Path(sys.executable).with_name("webcensus")
        assert "Report:" in run([program, "build", "--census", copy]).stdout
        client.communicate(b"\n")
    for (table,) in query(model_census, "show tables"):
        rows = f"from {table} order by all"
        extra = [row for row in query(copy, rows) if "left-by" not in str(row[1])]
        assert extra == query(model_census, rows), table
    assert query(copy, "select count(*) from provenance where name like '%left-by%'") == [(1,)]


def flip_a_byte(part):
    content = bytearray(part.read_bytes())
    content[len(content) // 2] ^= 0xFF
    part.write_bytes(content)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda part: part.write_bytes(part.read_bytes()[:1000]), "cannot be read"),
        (flip_a_byte, "cannot be read"),
        (
            lambda part: with_column(part, "status", lambda old: pa.array(map(str, old))),
            "Field status has incompatible types",
        ),
        (
            lambda part: with_column(part, "words", lambda old: pa.array([*old[1:], -5], pa.int32())),
            "words is out of range",
        ),
        (
            lambda part: with_column(part, "status", lambda old: pa.array([*old[1:], 1000], pa.int32())),
            r"status is out of range \(1000\)",
        ),
        (lambda part: with_column(part, "url", lambda old: pa.array([None, *old[1:]])), "url is empty"),
        (lambda part: with_column(part, "outcome", lambda old: pa.array(["fine", *old[1:]])), "outcome is unknown"),
    ],
)
def test_a_spoilt_part_is_named(copy, spoil, reason):
    spoil(part := largest_part(copy))
    with pytest.raises(Failed, match=f"{part.name} is broken: .*{reason}"):
        check_parts(Census(copy))


def test_a_part_is_checked_once(copy, monkeypatch):
    monkeypatch.setattr(pq, "ParquetFile", lambda *_, **__: pytest.fail("read again"))
    check_parts(Census(copy))


def test_a_spoilt_part_or_model_leaves_the_last_good_warehouse(copy):
    good, part = (copy / "census.duckdb").read_bytes(), largest_part(copy)
    (copy / "models").mkdir()
    (copy / "models/mine.sql").write_text("select site from {{ ref('pages') }}")
    (copy / "models/mine.yml").write_text("models: [{name: mine, columns: [{name: site, data_tests: [unique]}]}]")
    assert "test unique_mine_site" in webcensus("build", "--census", copy, status=1).stderr
    flip_a_byte(part)
    assert part.name in webcensus("build", "--census", copy, status=1).stderr
    assert (copy / "census.duckdb").read_bytes() == good


def test_an_empty_census_builds(empty_census):
    assert "Nothing has changed" in (empty_census.parent / "again.txt").read_text()
    assert query(empty_census, "select count(*) > 0, count(value) from statistics") == [(True, 0)]


def test_crawl_ends_with_a_build_whose_site_rule_can_change_without_a_recrawl(web):
    web.routes = {
        "http://ann.github.io/": '<div id="app"></div><script src="app.js"></script>' + links("http://bob.github.io/")
    }
    web.write_names()
    done = webcensus("crawl", "http://ann.github.io/", "--census", web.census, "--delay", 0)
    assert str(web.census / "report/index.html") in done.stdout
    assert "drawn by JavaScript" in (web.census / "report/index.html").read_text()
    assert query(web.census, "select site from sites order by 1") == [("ann.github.io",), ("bob.github.io",)]
    webcensus("build", "--census", web.census, "--site-rule", "1996")
    assert query(web.census, "select site, out_links from sites") == [("github.io", 0)]


def failed_checks(census):
    return {check.name for check in measure_health(Census(census))() if not check.has_passed}


def test_a_sound_crawl_gets_no_warning(model_census):
    checks = json.loads((model_census / "report/quality.json").read_text())
    assert [check["has_passed"] for check in checks] == [True] * 5


def test_a_crawl_that_looks_wrong_gets_the_right_warnings(web):
    prose = "Déjà vu à la fenêtre " * 10
    web.routes = {
        "http://a.example/": prose + links(*range(9)),
        "http://a.example/*": Answer(prose, media_type="text/html; charset=latin1"),
    }
    crawl(web, "http://a.example/")
    assert failed_checks(web.census) == {"garbled"}
    web.routes["http://a.example/robots.txt"] = text("User-agent: *\nDisallow: /\nAllow: /$")
    crawl(web, spider="refresh")
    assert failed_checks(web.census) == {"garbled", "blocked", "collapse"}
