"""Real sites, served by nginx in a network of their own."""

import random
import shlex
import sys
from collections import Counter

import pytest

from tests.support.commands import WEBCENSUS, query, run, webcensus
from tests.support.indexes import urls_for
from webcensus.search.searching import SearchIndex
from webcensus.store.census import Census

CRAWL = f"{shlex.join(WEBCENSUS)} crawl --seeds $DOCWEB_SEEDS --delay 0 --allow-network 127.0.0.0/8"


@pytest.fixture(scope="module")
def unbroken(testweb, tmp_path_factory):
    folder = tmp_path_factory.mktemp("docweb")
    run([testweb / "docweb", "sh", "-c", CRAWL + " --warc"], cwd=folder, env={"DOCWEB_LOG": str(folder / "access.log")})
    return folder


def digest_of(census, rows):
    return query(census, f"select count(*), sum(hash(each)) from ({rows}) as each")


def test_the_html_pages_are_those_that_nginx_served(unbroken):
    log = [line.split("\t") for line in (unbroken / "access.log").read_text().splitlines()]
    requests = Counter(f"{scheme}://{host}{path}" for _, scheme, host, path, *_ in log)
    served = {f"{row[1]}://{row[2]}{row[3]}" for row in log if row[4] == "200" and row[5].startswith("text/html")}
    assert {url for (url,) in query(unbroken / "census", "select url from pages where is_html")} == served
    assert len(served) > 12_000
    # The check that http leads to https asks for robots.txt too, before any link over http is known.
    requests -= Counter(url for url in requests if url.startswith("http:") and url.endswith("/robots.txt"))
    assert [url for url, times in requests.items() if times > 1 or "_sources/" in url] == []


def test_pallets_cites_python_about_2400_times(unbroken):
    pair = "select links from site_links where source_site = 'palletsprojects.com' and target_site = 'python.org'"
    assert query(unbroken / "census", pair)[0][0] == pytest.approx(2400, rel=0.05)


def test_a_unique_title_finds_its_page_in_the_top_three(unbroken):
    unique = "select title, min(url) from pages where title is not null group by title having count(*) = 1"
    titled, index = query(unbroken / "census", unique), SearchIndex(Census(unbroken / "census"))
    assert len(titled) > 5000
    assert sum(url in urls_for(index, title, 3) for title, url in titled) >= 0.9 * len(titled)


def test_killed_three_times_it_ends_with_the_same_pages_and_links(testweb, unbroken, tmp_path):
    moments = random.Random(7)
    kills = "".join(
        f"timeout -s KILL {moments.uniform(4, 12):.1f} {CRAWL}; test $? = 137 || exit 9; " for _ in range(3)
    )
    run([testweb / "docweb", "sh", "-c", kills + CRAWL], cwd=tmp_path)
    assert query(tmp_path / "census", "select ending from runs order by started_at") == [("killed",)] * 3 + [
        ("finished",)
    ]
    for rows in ("select * exclude (first_seen_at, last_seen_at) from pages", "from links"):
        assert digest_of(tmp_path / "census", rows) == digest_of(unbroken / "census", rows)


def test_its_warc_passes_warcio_check_and_imports_to_the_same_pages_and_links(unbroken, tmp_path):
    run([sys.executable, "-m", "warcio.cli", "check", *(unbroken / "census/warc").iterdir()])
    webcensus("import", unbroken / "census/warc", "--census", tmp_path)
    for rows in ("from pages", "from links"):
        assert digest_of(tmp_path, rows) == digest_of(unbroken / "census", rows)


def test_a_name_that_does_not_exist_is_told_from_a_resolver_that_fails(testweb, tmp_path):
    (tmp_path / "hosts").write_text("127.0.0.2 other.example\n")
    crawl = [*WEBCENSUS, "crawl", "http://a.example/", "--census"]
    run([testweb / "closed-net", tmp_path / "hosts", *crawl, tmp_path / "up"], status=1)
    run(["unshare", "--net", *crawl, tmp_path / "down"], status=1)
    for name, outcome in (("up", "no_such_host"), ("down", "dns_failure")):
        assert query(tmp_path / name, "select distinct outcome from fetches") == [(outcome,)]
        assert query(tmp_path / name, "select status from hosts") == [("unknown",)]
