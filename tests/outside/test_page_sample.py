"""`sample-pages`, from the command to the report, in Chromium."""

import json
import shutil

import duckdb
import pytest

from tests.support.commands import captures, crawl, program, query, webcensus
from tests.support.server import Answer, links, redirect, serving_routes, text

A, CDN = "http://a.example", "http://cdn.example"
PAGES, DRAWING = 32, 8
SCRIPT = f"""
    fetch('/words.json').then(answer => answer.json()).then(words => {{
        document.body.innerHTML += `<p>${{words}} <a href=/hidden>more</a> <a href=/dead></a><img src={CDN}/moved>`;
    }});
"""
WORDS = json.dumps("three new words")


def page(number):
    onward = links(*range(1, PAGES), "/notes.txt") if number == 0 else ""
    script = "<script src=/draw.js></script>" * (0 < number <= DRAWING)
    return f"<title>Page {number}</title><p>{'word ' * (20 + number)}{onward}<img src=/logo>{script}"


@pytest.fixture(scope="module")
def sampled(tmp_path_factory):
    program("chromium", "chromium")
    with serving_routes(tmp_path_factory.mktemp("sample") / "census") as web:
        web.routes = {f"{A}/{number}": page(number) for number in range(PAGES)} | {
            f"{A}/notes.txt": text("plain notes"),
            f"{A}/draw.js": Answer(SCRIPT, media_type="text/javascript"),
            f"{A}/words.json": Answer(WORDS, media_type="application/json"),
            f"{A}/logo": Answer(bytes(1000), media_type="image/png"),
            f"{A}/hidden": "<title>Hidden</title><p>Only a script leads here",
            f"{CDN}/moved": redirect("/photo"),
            f"{CDN}/photo": Answer(bytes(50_000), media_type="image/png"),
        }
        crawl(web, f"{A}/0")
        assert "Run `webcensus build" in webcensus("sample-pages", "--size", 5, "--census", web.census, status=2).stderr
        webcensus("build", "--census", web.census)
        shutil.copytree(web.census, twin := web.census.parent / "twin")
        web.before = captures(web.census), query(web.census, "select name, value from statistics order by name")
        sample = ["sample-pages", "--random-seed", 7, "--delay", 0.02]
        webcensus(*sample, "--size", 3, "--census", twin, "--no-build")
        web.log.clear()
        web.routes[f"{A}/31"] = Answer("gone", 404)
        web.printed = webcensus(*sample, "--size", 100, "--census", web.census).stdout
        yield web


def test_each_page_has_its_weight_and_what_its_scripts_added(sampled):
    columns = "url, bytes, third_parties, scripted_words, scripted_links"
    found = {url: tuple(rest) for url, *rest in query(sampled.census, f"select {columns} from sampled_pages")}
    expected = {f"{A}/{n}": (len(page(n)) + 1000, 0, 0, 0) for n in range(PAGES)}
    expected |= {f"{A}/{n}": (len(page(n) + SCRIPT + WORDS) + 51_000, 1, 4, 2) for n in range(1, DRAWING + 1)}
    assert found == expected | {f"{A}/31": (None,) * 4, f"{A}/notes.txt": (11, 0, 0, 0)}


def test_the_figures_are_rows_of_estimates_and_are_shown(sampled):
    rows = query(sampled.census, "select quantity, estimate, low from estimates where method = 'page_sample'")
    found = {quantity: rest for quantity, *rest in rows}
    assert found["pages_with_scripted_words"][0] == found["mean_third_parties"][0] == pytest.approx(DRAWING / PAGES)
    assert found["missed_pages"] == [None, 1]
    assert query(sampled.census, "select url from scripted_pages") == [(f"{A}/hidden",)]
    for shown in (" ".join(sampled.printed.split()), (sampled.census / "report/technology.html").read_text()):
        assert "Scripts add words to 25.0%" in shown
        assert "cdn.example" in shown


def test_it_is_polite_and_leaves_the_census_as_it_was(sampled):
    assert len(sampled.asked) == len(set(sampled.asked))
    assert min(sampled.gaps("a.example") + sampled.gaps("cdn.example")) >= 0.02
    assert (
        captures(sampled.census),
        query(sampled.census, "select name, value from statistics order by name"),
    ) == sampled.before
    assert query(sampled.census, "select distinct verdict from resources") == [(None,)]


def test_one_seed_gives_one_draw_which_a_larger_size_extends(sampled):
    with duckdb.connect() as connection:
        parts = str(sampled.census.parent / "twin/raw/sampled_pages/*.parquet")
        small = connection.execute("select url from read_parquet(?) order by position", [parts]).fetchall()
    assert small == query(sampled.census, "select url from sampled_pages order by position limit 3")
