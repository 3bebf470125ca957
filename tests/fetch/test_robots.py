from tests.support.commands import captures, crawl, outcomes, pages
from tests.support.server import DROP, Answer, in_turn, links, redirect, text
from webcensus.fetch.budget import Budget
from webcensus.fetch.dispatcher import Dispatcher
from webcensus.fetch.robots_cache import RobotsCache, Unasked
from webcensus.store.rows import Capture
from webcensus.web.outcomes import Outcome
from webcensus.web.robots import Rules

CLOSED = "User-agent: *\nDisallow: /\n"


def test_each_answer_for_robots_txt_has_its_meaning(web):
    answers = {
        "bom": (text("\ufeff" + CLOSED), "robots_disallowed"),
        "as-html": (Answer(CLOSED), "robots_disallowed"),
        "moved": (redirect("http://rules.example/file"), "robots_disallowed"),
        "failing": (text("", 500), "robots_unavailable"),
        "throttling": (text("", 429), "robots_unavailable"),
        "dropping": (DROP, "robots_unavailable"),
        "broken-off": (Answer(lambda: [b"User-agent: *\n"], headers={"Content-Length": 99}), "robots_unavailable"),
        "missing": (text(CLOSED, 404), "ok"),
        "forbidden": (text(CLOSED, 403), "ok"),
        "looping": (redirect("/robots.txt"), "ok"),
        "for-others": (text("User-agent: census\nDisallow: /\nUser-agent: *\nDisallow: /x"), "ok"),
        "long": (text("#\n" * 250_000 + CLOSED), "robots_disallowed"),
        "past-the-limit": (text("#\n" * 270_000 + CLOSED), "ok"),
    }
    web.routes["http://rules.example/file"] = text(CLOSED)
    for name, (answer, _) in answers.items():
        web.routes |= {f"http://{name}.example/robots.txt": answer, f"http://{name}.example/": "page"}
    expected = {f"http://{name}.example/": outcome for name, (_, outcome) in answers.items()}
    crawl(web, *expected, settings={"ROBOTSTXT_OBEY": "False"})
    assert outcomes(web.census) == expected
    assert set(web.asked) == {url for url in expected if expected[url] == "ok"} | {"http://rules.example/file"}


def test_a_failing_robots_txt_is_asked_again_later(web):
    web.routes = {"http://a.example/robots.txt": in_turn(text("", 503), text("")), "http://a.example/": "page"}
    crawl(web, "http://a.example/")
    assert [row["outcome"] for row in captures(web.census)] == ["error_status", "robots_unavailable", "ok", "ok"]


def test_every_redirect_hop_obeys_the_rules_of_its_own_host(web):
    web.routes = {
        "http://a.example/robots.txt": text("User-agent: *\nDisallow: /private"),
        "http://a.example/": links("/1", "/2"),
        "http://a.example/1": redirect("/private"),
        "http://a.example/2": redirect("http://closed.a.example/"),
        "http://closed.a.example/robots.txt": text(CLOSED),
    }
    crawl(web, "http://a.example/")
    assert web.asked == ["http://a.example/", "http://a.example/1", "http://a.example/2"]
    assert list(outcomes(web.census).values()).count("robots_disallowed") == 2


def test_hosts_that_share_one_robots_txt_share_one_request_for_it(web):
    web.routes = {
        "http://a.example/robots.txt": redirect("http://www.a.example/robots.txt"),
        "http://www.a.example/robots.txt": text("User-agent: *\nCrawl-delay: 0.4"),
        "http://a.example/": links("/1", "http://www.a.example/", "/robots.txt"),
    }
    crawl(web, "http://a.example/")
    assert len(web.hits) == len({hit.url for hit in web.hits}) == 5
    assert min(web.gaps("a.example") + web.gaps("www.a.example")) >= 0.4


def test_rules_expire_after_a_day():
    book = RobotsCache(Dispatcher(1, Budget(None, 1), None, None), [1])
    for host, hours in (("fresh", 23.9), ("stale", 24.1)):
        book.learn(Capture(f"http://{host}/robots.txt", Outcome.OK, status=200), age=hours * 3600)
    assert isinstance(book.rules_for("http://fresh/page"), Rules)
    assert book.rules_for("http://stale/page") == Unasked("http://stale/robots.txt")


def test_nofollow_links_are_counted_and_never_followed_even_on_resuming(web):
    web.routes = {
        "http://a.example/": links("/meta", "/header", "/unindexed"),
        "http://a.example/meta": '<meta name="robots" content="nofollow">' + links("/no"),
        "http://a.example/header": Answer(links("/no"), headers={"X-Robots-Tag": "nofollow"}),
        "http://a.example/unindexed": Answer(links("/yes"), headers={"X-Robots-Tag": "noindex"}),
        "http://a.example/yes": "page",
    }
    crawl(web, "http://a.example/")
    crawl(web)
    assert sorted(web.asked) == sorted(pages(web.census)) == sorted(web.routes)
    rows = captures(web.census)
    assert [len(row["links"]) for row in rows if row["is_nofollow"]] == [1, 1]
    assert [row["url"] for row in rows if row["is_noindex"]] == ["http://a.example/unindexed"]
