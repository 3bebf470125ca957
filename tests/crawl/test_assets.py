"""`--assets`, by the server's own log."""

import gzip
import subprocess
from collections import Counter

from tests.support.commands import ROOT, captures, crawl, latest, pages, spider_command, until
from tests.support.server import Answer, links, redirect, text
from webcensus.web import limits

A, CDN = "http://a.example", "http://cdn.example"


def images(*sources):
    return "".join(f'<img src="{source}">' for source in sources)


def image(size=10, **headers):
    return Answer(bytes(size), headers=headers, media_type="image/png")


def sheet(css, **headers):
    return Answer(css, headers=headers, media_type="text/css")


def resources(census):
    return {row["url"]: row for row in captures(census, "probes") if row["kind"] == "resource"}


def test_each_resource_is_asked_for_once_and_as_politely_as_a_page(web):
    shared = "<link rel=stylesheet href=/a.css>" + images(f"{CDN}/logo", f"{CDN}/private", f"{CDN}/moved")
    refused = images("/logout", "/left-out", "http://inner.example/x", "http://nowhere.example/x")
    web.routes = {
        f"{A}/": shared + refused + links("/2") + f"<iframe src=/frame></iframe><iframe src={CDN}/embed></iframe>",
        f"{A}/2": shared + images("/packed", "/large", "/loop") + "<link rel=stylesheet href=/endless/x.css>",
        f"{A}/frame": "ours",
        f"{A}/a.css": sheet("@import 'a.css'; @import 'b.css'; p { background: url(gone) }"),
        f"{A}/b.css": sheet(f"p {{ background: url({CDN}/logo) }}"),
        f"{A}/endless/*": sheet("@import 'x/x.css';"),
        f"{A}/packed": Answer(gzip.compress(bytes(300_000)), 200, {"Content-Encoding": "gzip"}, "image/bmp"),
        f"{A}/large": Answer(lambda: [b"only its start"], 200, {"Content-Length": 10**9}, "image/png"),
        f"{A}/loop": redirect("/loop"),
        f"{CDN}/robots.txt": text(f"User-agent: *\nDisallow: /private\nCrawl-delay: 0.2\nSitemap: {CDN}/map.xml"),
        f"{CDN}/logo": image(),
        f"{CDN}/moved": redirect("/there"),
        f"{CDN}/there": image(),
        f"{CDN}/embed": links("/theirs") + images("/their-image"),
    }
    web.write_names()
    with (web.census / "names.txt").open("a") as names:
        names.write("inner.example 127.0.0.2\n")
    crawl(web, A, names=False, assets=True, delay=0.02, allow_network="127.0.0.1/32", exclude="a.example/left-out")
    endless = [f"{A}/endless/{'x/' * depth}x.css" for depth in range(limits.SHEET_DEPTH + 1)]
    assert sorted(web.asked) == sorted(
        [url for url in web.routes if not url.endswith(("*", "robots.txt"))] + [f"{A}/gone", *endless]
    )
    assert min(web.gaps("cdn.example")) >= 0.2
    assert min(web.gaps("a.example")) >= 0.02
    assert set(latest(web.census)) == pages(web.census) == {f"{A}/", f"{A}/2", f"{A}/frame"}
    found = resources(web.census)
    assert {url: row["outcome"] for url, row in found.items() if not row["is_requested"]} == {
        f"{A}/logout": "action",
        f"{A}/left-out": "excluded",
        f"{A}/endless/{'x/' * (limits.SHEET_DEPTH + 1)}x.css": "resource_cap",
        f"{CDN}/private": "robots_disallowed",
        "http://inner.example/x": "address_guarded",
        "http://nowhere.example/x": "no_such_host",
    }
    assert [found[f"{A}/{name}"]["bytes"] for name in ("packed", "large")] == [300_000, 10**9]
    assert found[f"{A}/loop"]["outcome"] == "redirect_loop"


def test_a_page_that_ends_a_budget_still_gets_its_resources_and_a_later_run_those_of_earlier_pages(web):
    web.routes = {f"{A}/{n}": links(n + 1) + images(f"/{n}.png", f"{CDN}/{n}.png") for n in range(5)}
    web.routes |= {f"{CDN}/{n}.png": redirect(f"{A}/end.png") for n in range(5)}
    crawl(web, f"{A}/0", max_pages=1)
    assert web.asked == [f"{A}/0"]
    crawl(web, assets=True, max_pages=1)
    crawl(web, max_pages_per_site=3)
    wanted = [url for n in range(3) for url in (f"{A}/{n}", f"{A}/{n}.png", f"{CDN}/{n}.png")]
    assert sorted(web.asked) == sorted([*wanted, f"{A}/end.png"])


def test_a_kill_loses_nothing_and_a_refresh_asks_conditionally_for_what_pages_still_name(web):
    def tagged(answer):
        answer.headers["ETag"] = '"1"'
        return lambda hit: Answer(status=304) if "If-None-Match" in hit.headers else answer

    waits = [300, 0]
    web.routes = {
        f"{A}/": tagged(Answer("<link rel=stylesheet href=a.css>" + links("/2"))),
        f"{A}/2": images("old.png", "kept.png"),
        f"{A}/a.css": tagged(sheet("p { background: url(slow.png) }")),
        f"{A}/slow.png": lambda _: Answer(b"", media_type="image/png", wait=waits.pop(0) if waits else 0),
        f"{A}/kept.png": tagged(image()),
    }
    web.write_names()
    with subprocess.Popen(spider_command(web.census, A, assets=True), cwd=ROOT) as process:
        until(lambda: f"{A}/slow.png" in web.asked and f"{A}/a.css" in resources(web.census))
        process.kill()
    crawl(web)
    assert Counter(web.asked) == Counter([*web.routes, f"{A}/old.png", f"{A}/slow.png"])

    web.log.clear()
    web.routes[f"{A}/2"] = images("new.png", "kept.png")
    crawl(web, spider="refresh", max_pages=2)
    assert sorted(web.asked) == sorted([*web.routes, f"{A}/new.png"])
    assert {hit.url for hit in web.hits if "If-None-Match" in hit.headers} == {f"{A}/", f"{A}/a.css", f"{A}/kept.png"}
