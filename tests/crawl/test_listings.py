"""The ways in which a site lists its pages."""

import gzip

import pytest

from tests.crawl.test_guesses import urlset
from tests.support.commands import captures, crawl, outcomes, pages, webcensus
from tests.support.server import Answer, links, redirect, text

A, B, C, D, E = (f"http://{name}.example" for name in "abcde")


def index(*urls):
    entries = "".join(f"<sitemap><loc>{url}</loc></sitemap>" for url in urls)
    return Answer(f"<sitemapindex>{entries}</sitemapindex>", media_type="text/xml")


def test_sitemaps_and_feeds_serve_as_seeds_in_a_crawl_and_in_its_warc(web, tmp_path):
    web.routes = {
        f"{A}/sitemap.xml": urlset(f"{A}/1"),
        f"{B}/all.xml.gz": Answer(gzip.compress(index(f"{B}/part").body.encode()), media_type="application/gzip"),
        f"{B}/part": urlset(f"{B}/1"),
        f"{C}/feed": redirect("/feed/"),
        f"{C}/feed/": Answer(f"<rss><channel><item><link>{C}/1</link></item></channel></rss>", media_type="text/xml"),
        f"{D}/urls.txt": text(f"{D}/1\n"),
    } | {f"{origin}/1": "page" for origin in (A, B, C, D, E)}
    (tmp_path / "saved.xml").write_text('<?xml version="1.0"?>' + urlset(f"{E}/1").body)
    crawl(
        web, f"{A}/sitemap.xml", f"{B}/all.xml.gz", f"{C}/feed", f"{D}/urls.txt", seeds=tmp_path / "saved.xml", warc=1
    )
    crawl(web, seeds=f"{A}/sitemap.xml")
    assert pages(web.census) == {f"{origin}/1" for origin in (A, B, C, D, E)}
    assert sorted(web.asked) == sorted(web.routes)
    webcensus("import", web.census / "warc", "--census", tmp_path / "imported", "--no-build")
    live, imported = (
        {row["url"]: row["links"] for row in captures(each)} for each in (web.census, tmp_path / "imported")
    )
    assert imported == live


def test_what_link_elements_and_headers_name_is_found_a_click_away(web):
    head = (
        "<link rel=next href=/2><link rel=sitemap href=/map><link rel=alternate type=application/atom+xml href=/atom>"
    )
    web.routes = {
        f"{A}/": Answer(head + links("/cdn-cgi/l/email-protection#6d0c"), headers={"Link": "</cy>; rel=alternate"}),
        f"{A}/2": "<link rel=next href=/3><link rel=stylesheet href=/style>",
        f"{A}/map": urlset(f"{A}/mapped"),
        f"{A}/atom": '<feed><entry><link href="/post"/></entry></feed>',
    } | {f"{A}/{name}": "page" for name in ("cy", "3", "mapped", "post")}
    crawl(web, A, max_depth=1)
    assert pages(web.census) == {f"{A}/", f"{A}/2", f"{A}/cy"}
    assert outcomes(web.census)[f"{A}/3"] == "depth_cap"
    crawl(web, max_depth=1000)
    assert sorted(web.asked) == sorted(web.routes)


@pytest.mark.parametrize("way", ["unbroken", "resumed", "redis"])
def test_sitemaps_come_first_but_keep_neither_the_home_pages_links_nor_a_budget_waiting(web, way, request):
    maps = [f"{A}/map/{number}" for number in range(200)]
    web.routes = {url: urlset(*(f"{A}/a{url[-3:]}-{n}" for n in range(30))) for url in maps} | {
        f"{A}/robots.txt": text("Sitemap: /index"),
        f"{A}/index": index(*maps),
        f"{A}/": links("/x", "/y"),
        f"{A}/*": links("/z"),
    }
    if way == "resumed":
        crawl(web, A, max_pages=1)
    crawl(web, A, max_pages=60, redis=request.getfixturevalue("server").url if way == "redis" else None)
    kinds = "".join(url.removeprefix(A + "/")[:1] for url in web.asked)
    assert {"x", "y"} <= set(kinds[:20])
    assert kinds.count("m") == kinds[:20].count("m") == 15
    assert "z" not in kinds or way == "redis"  # there a host's URLs wait in the order in which they were found
    assert kinds.count("a") > 50


def test_workers_read_the_last_sitemaps_of_an_index_too(web, server):
    maps = {f"{A}/map/{number}": urlset(f"{A}/{number}") for number in range(20)}
    web.routes = maps | {f"{A}/sitemap.xml": index(*maps), f"{A}/*": "page"}
    crawl(web, A, redis=server.url)
    assert len(pages(web.census)) == 21
