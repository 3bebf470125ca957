import gzip

import pytest

from tests.support.commands import captures, crawl, outcomes, pages, webcensus
from tests.support.server import Answer, links, redirect, text

A = "http://a.example"


@pytest.mark.parametrize(
    ("options", "more"),
    [
        ({"scope": "prefix"}, []),
        ({"scope": "host"}, ["a.example/other"]),
        ({}, ["a.example/other", "sub.a.example/"]),
        ({"within": "example", "contact": "c@a.example"}, ["a.example/other", "sub.a.example/", "b.example/"]),
        ({"scope": "web", "contact": "c@a.example"}, ["a.example/other", "sub.a.example/", "b.example/", "c.test/"]),
    ],
)
def test_nothing_outside_the_scope_is_asked(web, options, more):
    targets = [f"{A}/docs/1", f"{A}/other", "http://sub.a.example/", "http://b.example/", "http://c.test/"]
    web.routes = dict.fromkeys(targets, "page") | {f"{A}/docs/": links(*targets)}
    crawl(web, f"{A}/docs/", **options)
    assert sorted(web.asked) == sorted([f"{A}/docs/", f"{A}/docs/1", *(f"http://{url}" for url in more)])
    assert {hit.host for hit in web.log} == {url.split("/")[2] for url in web.asked}


@pytest.mark.parametrize("option", ["--scope=web", "--within=example"])
def test_crawling_other_sites_needs_a_contact(web, option):
    assert "--contact" in webcensus("crawl", web.origin, option, "--census", web.census, status=2).stderr
    assert not web.census.exists()


def test_a_host_is_crawled_breadth_first_and_urls_are_fetched_as_linked(web):
    web.routes = {f"{A}/": links("/guide/", "/b?"), f"{A}/guide/": links("deep", "?b=2&a=%7e|"), f"{A}/b?": links("/c")}
    crawl(web, A)
    assert web.asked == [A + path for path in ("/", "/guide/", "/b?", "/guide/deep", "/guide/?b=2&a=%7e|", "/c")]


def test_each_new_server_gets_a_page_before_any_is_dug_into(web):
    hosts = [f"http://h{number}.a.example/" for number in range(6)]
    web.routes = {f"{A}/": links(*range(50), *hosts), f"{A}/*": "page"} | dict.fromkeys(hosts, links(*range(50)))
    web.routes["http://h5.a.example/robots.txt"] = Answer(status=404, wait=0.5)
    crawl(web, A, max_pages=7)
    assert sorted(web.asked) == [f"{A}/", *hosts]


def test_a_budget_counts_this_runs_pages_exactly_and_the_next_run_goes_on(web):
    for host in "abc":
        web.routes |= {f"http://{host}.example/": links("/gone", *range(9)), f"http://{host}.example/*": "page"}
        web.routes[f"http://{host}.example/gone"] = Answer(status=404)
    assert "budget is reached" in crawl(web, A, "http://b.example", "http://c.example", max_pages=2).stderr
    assert len({hit.host for hit in web.log}) == 2
    crawl(web, max_pages=11)
    assert len(pages(web.census)) == 13
    crawl(web)
    assert len(pages(web.census)) == 30
    assert len(web.log) == len({hit.url for hit in web.log})


def test_the_cap_on_a_site_spans_its_hosts_and_runs_and_can_be_raised(web):
    hosts = [f"http://h{number}.a.example/" for number in range(4)]
    web.routes = {f"{A}/": links(*hosts)} | {f"{host}*": links(1, 2) for host in hosts}
    crawl(web, A, max_pages_per_site=4)
    crawl(web)
    assert len(pages(web.census)) == 4
    assert [row["outcome"] for row in captures(web.census)].count("site_cap") == 1
    crawl(web, max_pages_per_site=100)
    assert len(pages(web.census)) == 13


def test_a_site_whose_queue_overflows_with_dead_links_is_still_read_to_its_end(web):
    web.routes = {f"{A}/": links(*range(1100), "/last"), f"{A}/last": "page"}
    crawl(web, A, max_pages_per_site=3)
    assert pages(web.census) == {f"{A}/", f"{A}/last"}


def test_depth_is_the_shortest_way_even_if_a_slow_host_shows_it_late(web):
    web.routes = {f"{A}/": links(1), f"{A}/1": links(2), f"{A}/2": links(3), f"{A}/3": links(4)}
    web.routes["http://slow.example/"] = Answer(links(f"{A}/2"), wait=0.8)
    crawl(web, A, "http://slow.example/", max_depth=2)
    assert f"{A}/3" in pages(web.census)
    assert outcomes(web.census)[f"{A}/4"] == "depth_cap"


def test_a_seed_is_followed_to_another_site_but_a_link_is_not(web):
    web.routes = {
        f"{A}/": Answer(status=301, headers={"Location": "http://hop.example/"}, wait=0.5),
        "http://hop.example/": redirect("http://b.example/"),
        "http://b.example/": links("/partner", "http://hop.example/more"),
        "http://b.example/partner": redirect("http://c.example/"),
        "http://b.example/early": "linked before the seed had led here",
        "http://c.example/": "page",
        "http://d.example/": links("http://b.example/early"),
    }
    assert f"{A}/ led to http://b.example/" in crawl(web, A, "http://d.example/").stderr
    assert pages(web.census) == {"http://b.example/", "http://b.example/early", "http://d.example/"}
    assert outcomes(web.census)["http://b.example/partner"] == "redirect"
    assert {"http://c.example/", "http://hop.example/more"}.isdisjoint(web.asked)


def test_a_bare_host_is_found_under_any_spelling_and_later_seeds_join(web, tmp_path):
    web.routes = {"http://www.a.example/": links(1), "http://www.a.example/1": "page", "http://b.example/": "page"}
    assert " x " not in crawl(web, "a.example", scope="host").stderr  # our own wrong guesses are no errors
    (tmp_path / "more.csv").write_text("Our sites\nrank;domain\n1;b.example\n2;htp//oops\n3;b.example\n")
    assert "line 4" in crawl(web, seeds=tmp_path / "more.csv", status=3).stderr
    assert web.asked == list(web.routes)
    assert "1 x no such host" in crawl(web, "nowhere.example").stderr
    assert "URLs with errors: 1\n" in webcensus("status", "--census", web.census).stdout


def test_sitemaps_are_found_through_robots_txt_indexes_and_gzip(web):
    urlset = f"<urlset><url><loc>{A}/orphan</loc></url><url><loc>http://b.example/</loc></url></urlset>"
    index = "".join(f"<sitemap><loc>{url}</loc></sitemap>" for url in ("/index.xml", "/pages.xml.gz"))
    web.routes = {
        f"{A}/robots.txt": text("Sitemap: /index.xml\nSitemap: http://b.example/map.txt"),
        f"{A}/index.xml": Answer(f"<sitemapindex>{index}</sitemapindex>", media_type="text/xml"),
        f"{A}/pages.xml.gz": Answer(gzip.compress(urlset.encode()), media_type="application/gzip"),
        "http://b.example/map.txt": text(f"{A}/far"),
        f"{A}/*": "page",
    }
    crawl(web, A, max_depth=5)
    assert pages(web.census) == {f"{A}/"}
    crawl(web, max_depth=1000)
    assert pages(web.census) == {f"{A}/", f"{A}/orphan"}
    assert outcomes(web.census)["http://b.example/map.txt"] == "needs_contact"
    crawl(web, contact="c@a.example")
    assert pages(web.census) == {f"{A}/", f"{A}/orphan", f"{A}/far"}
    assert len(web.asked) == len(set(web.asked))
