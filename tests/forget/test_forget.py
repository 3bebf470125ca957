import json
import shutil
import sys

import pyarrow.parquet as pq
import pytest
from warcio import ArchiveIterator

from tests.support import archives
from tests.support.commands import captures, crawl, run, webcensus
from tests.support.forgetting import KEPT, SECRET, WORD, files_holding, routes
from tests.support.server import redirect, serving_routes


def forget(census, *arguments, **more):
    return webcensus("forget", "--census", census, "--no-build", *arguments, **more)


def held(census):
    return sorted({(row["url"], row["kind"], row["outcome"], row["round"]) for row in captures(census)})


def contents(census):
    return {path: path.read_bytes() for path in census.rglob("*") if path.is_file() and ".cache" not in path.parts}


def records(census):
    found = {}
    for path in (census / "warc").iterdir():
        with path.open("rb") as file:
            reader = ArchiveIterator(file)
            for record in reader:
                found[path.name, reader.get_record_offset()] = record.rec_headers.get_header("WARC-Target-URI")
    return found


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    with serving_routes(tmp_path_factory.mktemp("forget") / "census") as web:
        web.routes = routes()
        seeds = web.census.parent / "seeds.csv"
        seeds.write_text(f"name,url\nFirst,{KEPT[0]}\nSecond,{KEPT[1]}\nThe {WORD} club,{SECRET}\n")
        crawl(web, seeds=seeds, warc=True)
        crawl(web, spider="refresh")
        webcensus("rot", "--links", "--census", web.census, "--no-build")
    return web.census


@pytest.fixture
def census(crawled, web):
    web.routes = routes()
    return shutil.copytree(crawled, web.census, dirs_exist_ok=True)


@pytest.mark.parametrize("named", ["secret.example", f"the {WORD} CLUB", SECRET, "*secret*"])
def test_nothing_of_a_forgotten_site_is_left(census, named):
    assert len(files_holding(census)) > 5
    before = records(census)
    assert "secret.example" in forget(census, named, "--yes").stdout
    assert files_holding(census) == []
    assert records(census) == {
        place: url if url and "secret.example" not in url else None for place, url in before.items()
    }


def test_what_stays_is_what_a_census_without_it_holds_and_no_crawl_brings_it_back(census, web, tmp_path):
    forget(census, "secret.example", input="yes\n")
    with serving_routes(tmp_path / "never") as never:
        never.routes = routes()
        crawl(never, *KEPT)
        crawl(never, spider="refresh")
    assert held(census) == held(never.census)
    [record] = {row["options"] for row in pq.read_table(census / "raw/runs").to_pylist() if row["kind"] == "forget"}
    assert (json.loads(record)["pages"], json.loads(record)["seeds"]) == (2, 1)

    web.routes["http://c.example/"] = redirect(SECRET)
    crawl(web, SECRET, "http://c.example/")
    assert not [hit for hit in web.log if "secret.example" in hit.url]
    assert files_holding(census) == []
    forget(census, "secret.example", "--undo")
    crawl(web, SECRET)
    crawl(web, spider="refresh")
    assert files_holding(census)


def test_a_forgotten_page_that_is_still_linked_is_left_out_and_not_unread(census, web):
    forget(census, "a.example/people", "--yes")
    assert "people" not in (census / "forgotten.json").read_text()
    crawl(web, spider="refresh")
    assert not [hit for hit in web.log if "/people" in hit.url]
    assert {(outcome, number) for url, _, outcome, number in held(census) if "/people" in url} == {
        ("excluded", number) for number in (1, 2, 3)
    }
    assert files_holding(census, "a third page") == []


@pytest.mark.parametrize(
    ("arguments", "typed", "status"),
    [("secret.example --dry-run --yes", "", 0), ("secret.example", "no\n", 2), ("secret.example", "", 2),
     ("secret.example sercet.example --yes", "", 2), ("--yes", "", 2), ("--import none.warc --yes", "", 2)],
)  # fmt: skip
def test_nothing_changes_unless_it_was_meant(census, arguments, typed, status):
    before = contents(census)
    forget(census, *arguments.split(), input=typed, status=status)
    assert contents(census) == before


KILLED = """
import os, shutil, sys
from webcensus.cli import main
module, name, calls = {"move": shutil, "sync": os}[sys.argv[1]], sys.argv[1], iter(range(int(sys.argv[2])))
real = getattr(module, name)
setattr(module, name, lambda *given: os._exit(9) if next(calls, None) is None else real(*given))
del sys.argv[1:3]
main()
"""


@pytest.mark.parametrize(("call", "after", "is_done"), [("sync", 0, False), ("move", 0, True), ("move", 7, True)])
def test_a_kill_leaves_all_of_it_or_none(census, call, after, is_done):
    before = held(census)
    run([sys.executable, "-c", KILLED, call, after, "forget", "secret.example", "--yes", "--census", census], 9)
    again = forget(census, "secret.example", "--dry-run")
    assert ("forgotten already" in again.stderr) == is_done
    assert files_holding(census) == [] if is_done else held(census) == before


@pytest.fixture
def files(tmp_path):
    both = archives.page("http://a.example/", "<p>In both files")
    (tmp_path / "one.warc").write_bytes(both + archives.page("http://a.example/1", "<p>One"))
    (tmp_path / "two.warc").write_bytes(both + archives.page(SECRET, f"<p>{WORD}"))
    return tmp_path / "one.warc", tmp_path / "two.warc"


def import_(census, *files, **more):
    return webcensus("import", *files, "--census", census, "--no-build", **more)


@pytest.mark.parametrize("named", ["--import two.warc", "--import {two}", "secret.example"])
def test_no_import_brings_back_what_was_forgotten(files, tmp_path, named):
    census, other, before = tmp_path / "census", tmp_path / "other", files[1].read_bytes()
    import_(census, *files)
    import_(other, *files)
    forget(census, *named.format(two=files[1]).split(), "--yes")
    import_(census, *files, other, "--within", "example")
    assert files_holding(census) == []
    assert [url for url, *_ in held(census)] == ["http://a.example/", "http://a.example/1"]
    assert files[1].read_bytes() == before

    forget(census, *named.replace("two.warc", "{two}").format(two=files[1]).split(), "--undo")
    import_(census, *files)
    assert files_holding(census)
