import random
import resource
import signal
import subprocess
import time
from itertools import pairwise

import pytest

from tests.support.commands import (
    ROOT,
    WEBCENSUS,
    captures,
    crawl,
    latest,
    outcomes,
    pages,
    run,
    spider_command,
    webcensus,
)
from tests.support.server import Answer, links, redirect, text
from webcensus.demo.server import serving
from webcensus.demo.survey import survey
from webcensus.demo.world import World
from webcensus.store.census import Census
from webcensus.store.history import history_of
from webcensus.store.options import Options
from webcensus.store.rows import Capture
from webcensus.store.runs import Run
from webcensus.web.links import Links, link_to
from webcensus.web.outcomes import Outcome

A = "http://a.example"


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def started(command):
    return subprocess.Popen(list(map(str, command)), stderr=subprocess.PIPE, text=True, cwd=ROOT)


def land_a_page(census, url, targets):
    landing, found = Run(census, "crawl", 1, {}), Links.of(link_to(target, "a") for target in targets)
    landing.add(Capture(url, Outcome.OK, depth=0, is_settled=True, links=found))
    landing.end("interrupted")


def observed(census):
    return {url: (row["text"], row["links"]) for url, row in latest(census).items() if row["is_page"]}


@pytest.fixture
def model(tmp_path):
    world = World(seed=2, size=30)
    (tmp_path / "seeds.txt").write_text("\n".join(world.seeds()))
    with serving(world, addresses=1) as server:
        for name in ("one", "two"):
            (tmp_path / name).mkdir()
            (tmp_path / name / "names.txt").write_text(server.names())
        yield server


def crawl_command(folder, name, delay):
    options = ["--census", folder / name, "--delay", delay, "--allow-network", "127.0.0.1", "--no-build"]
    return [*WEBCENSUS, "crawl", "--seeds", folder / "seeds.txt", *options]


def test_killed_three_times_it_ends_as_an_unbroken_scrapy_crawl_does(model, tmp_path):
    done = run(spider_command(tmp_path / "one", seeds=tmp_path / "seeds.txt"), cwd=ROOT)
    assert "Next: webcensus build" in done.stderr
    assert pages(tmp_path / "one") == set(survey(model.world).pages)

    requests, moments = len(model.log), random.Random(1)
    for _ in range(3):
        goal = len(model.log) + moments.randint(requests // 6, requests // 4)
        with started(crawl_command(tmp_path, "two", 0.25)) as process:
            wait_until(lambda: len(model.log) >= goal)  # noqa: B023
            process.kill()
    assert 0 < len(pages(tmp_path / "two")) < len(pages(tmp_path / "one"))
    run(crawl_command(tmp_path, "two", 0))
    assert observed(tmp_path / "two") == observed(tmp_path / "one")


def test_a_full_disk_stops_the_run_and_loses_nothing_landed(model, tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    run([*crawl_command(tmp_path, "one", 0), "--max-pages", 20])
    assert "Cannot write" in run(crawl_command(tmp_path, "one", 0), status=1, preexec_fn=limit_file_size).stderr
    assert len(pages(tmp_path / "one")) >= 20
    run(crawl_command(tmp_path, "one", 0))
    assert pages(tmp_path / "one") == set(survey(model.world).pages)


def test_ctrl_c_lands_everything_and_says_how_to_go_on_while_others_are_kept_out(web):
    web.routes = {f"{web.origin}/": links("/hangs"), f"{web.origin}/hangs": Answer(wait=300)}
    with started([*WEBCENSUS, "crawl", web.origin, "--census", web.census, "--delay", 0]) as process:
        wait_until(lambda: len(web.asked) == 2)
        for command in ("crawl", "build"):
            assert "in use by `webcensus crawl`" in webcensus(command, "--census", web.census, status=2).stderr
        process.send_signal(signal.SIGINT)
        assert f"To go on: webcensus crawl --census {web.census}" in process.communicate(timeout=30)[1]
    assert process.returncode == 3
    assert list(outcomes(web.census).values()) == ["ok", "interrupted"]
    web.routes[f"{web.origin}/hangs"] = "page"
    webcensus("crawl", "--census", web.census, "--no-build")
    assert (len(web.asked), len(pages(web.census))) == (3, 2)


def test_a_chain_that_needs_its_cookie_starts_over_after_a_kill(web):
    waits = [300, 0]
    web.routes = {
        f"{A}/": redirect("/inside", Set_Cookie="pass=1"),
        f"{A}/inside": lambda hit: Answer("page", 200 if "Cookie" in hit.headers else 403, wait=waits.pop(0)),
    }
    web.write_names()
    with started(spider_command(web.census, A)) as process:
        wait_until(lambda: len(web.asked) == 2 and len(list(web.census.glob("raw/captures/*.parquet"))) > 1)
        process.kill()
    crawl(web)
    assert pages(web.census) == {f"{A}/inside"}


def test_refresh_goes_oldest_first_asks_conditionally_and_finishes_a_round_before_the_next(web):
    def tagged(hit):
        return (
            Answer(status=304)
            if hit.headers.get("If-None-Match") == '"1"'
            else Answer(links("/c"), headers={"ETag": '"1"'})
        )

    date = "Thu, 01 Jan 2026 00:00:00 GMT"
    web.routes = {
        f"{A}/": links("/z", "/a"),
        f"{A}/z": tagged,
        f"{A}/a": Answer(headers={"Last-Modified": date}),
        f"{A}/*": "page",
    }
    crawl(web, A)
    first_round = web.asked
    web.routes[f"{A}/"] = links("/new")
    web.log.clear()
    crawl(web, spider="refresh", max_pages=2)
    crawl(web, spider="refresh")
    assert web.asked == [*first_round, f"{A}/new"]
    assert [hit.headers.get("If-Modified-Since") for hit in web.log if hit.url == f"{A}/a"] == [date]
    assert {row["round"] for row in captures(web.census)} == {1, 2}
    crawl(web, spider="refresh")
    assert [(row["round"], row["status"]) for row in captures(web.census) if row["url"] == f"{A}/z"] == [
        (1, 200),
        (2, 304),
        (3, 304),
    ]


def test_ctrl_c_ends_a_crawl_that_is_only_recording_dead_hosts(web):
    web.write_names()
    census = Census(web.census)
    census.save(Options())
    for page in range(3):
        land_a_page(
            census,
            f"{A}/{page}",
            [f"http://dead-{number % 1000}.a.example/{page}/{number}" for number in range(100_000)],
        )
    before = len(census.parts("captures"))
    with started([*WEBCENSUS, "crawl", A + "/0", "--census", web.census, "--no-build"]) as process:
        try:
            wait_until(lambda: len(census.parts("captures")) > before)
            process.send_signal(signal.SIGINT)
            assert "To go on" in process.communicate(timeout=60)[1]
        finally:
            process.kill()


def test_ctrl_c_stops_the_build_that_follows_a_crawl(web):
    web.write_names()
    with started([*WEBCENSUS, "crawl", "http://dead.example/", "--census", web.census]) as process:
        next(line for line in process.stderr if line.startswith("Building"))
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=120)[1]
    assert process.returncode == 130
    assert not (web.census / "census.duckdb").exists()


def test_a_sitemap_is_offered_again_for_each_robots_file_that_names_it(web):
    named = text(f"Sitemap: {A}/map.xml")
    others = [f"http://{name}.example" for name in "bcdefg"]
    web.routes = {f"{origin}/robots.txt": named for origin in (A, *others)} | {
        **{f"{here}/": redirect(f"{there}/") for here, there in pairwise([*others, A])},
        f"{A}/": "home",
        f"{A}/map.xml": Answer("<urlset/>", 503),
    }
    crawl(web, f"{others[0]}/")
    with history_of(Census(web.census), 1) as history:
        namers = {row["robots_url"] for row, _ in history.unsettled(with_shortest_depths=False)}
    assert namers == {f"{origin}/robots.txt" for origin in (A, *others)}


def test_a_page_whose_links_outweigh_the_memory_for_resuming_does_not_end_the_crawl(tmp_path, monkeypatch):
    monkeypatch.setattr("webcensus.web.limits.LINK_BYTES", 2**30)  # format 1 knew no such limit
    census, urls = Census(tmp_path), [f"{A}/{number}?{'x' * 3000}" for number in range(100_000)]
    census.save(Options())
    land_a_page(census, A + "/", urls)
    census.cache.mkdir()
    with history_of(census, 1, is_frugal=True) as history:
        assert sum(len(found) for _, found in history.unsettled(with_shortest_depths=False)) == len(urls)
