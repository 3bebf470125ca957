import time
from email.utils import formatdate
from itertools import pairwise

import pytest
from scrapy.settings import Settings
from scrapy.spiderloader import SpiderLoader

from tests.support.commands import crawl, pages, webcensus
from tests.support.server import DROP, Answer, in_turn, links, text
from webcensus.fetch import machinery
from webcensus.fetch.pace import HostPace


def site(host, size, **more):
    return {f"http://{host}/": Answer(links(*range(size)), **more), f"http://{host}/*": Answer("page", **more)}


def test_by_default_a_second_passes_between_requests_and_we_say_who_we_are(web):
    web.routes = {f"{web.origin}/": Answer(links(1), wait=0.3), f"{web.origin}/1": "page"}
    webcensus("crawl", web.origin, "--census", web.census, "--no-build", "--contact", "census@a.example")
    # robots.txt, two pages, two guesses at a sitemap and one soft-404 check.
    assert [later.began - earlier.ended >= 1 for earlier, later in pairwise(web.log)] == [True] * 5
    assert {hit.headers["User-Agent"].split("/")[0] for hit in web.log} == {"webcensus"}
    assert web.log[0].headers["User-Agent"].endswith("(+census@a.example)")


def test_the_longer_of_their_delay_and_ours_holds_across_runs(web):
    web.routes = site("long.example", 2) | site("short.example", 2)
    web.routes["http://long.example/robots.txt"] = text("User-agent: *\nCrawl-delay: 3")
    web.routes["http://short.example/robots.txt"] = text("User-agent: *\nCrawl-delay: 0.01")
    crawl(web, "http://long.example/", "http://short.example/", delay=0.3, max_pages=4)
    crawl(web, delay=None, max_pages=1)
    assert [gap >= 3 for gap in web.gaps("long.example")] == [True, True]
    assert min(web.gaps("short.example")) >= 0.3


def test_retry_after_rests_the_whole_host_and_no_other(web):
    def until_later(_):
        now = time.time()
        return Answer(
            status=503, headers={"Date": formatdate(now, usegmt=True), "Retry-After": formatdate(now + 3, usegmt=True)}
        )

    web.routes = site("seconds.example", 2) | site("date.example", 2) | site("calm.example", 20)
    web.routes["http://seconds.example/0"] = in_turn(Answer(status=429, headers={"Retry-After": 3}), "page")
    web.routes["http://date.example/0"] = in_turn(until_later(None), "page")
    crawl(web, "http://seconds.example/", "http://date.example/", "http://calm.example/")
    assert web.gaps("seconds.example")[2] >= 3
    assert web.gaps("date.example")[2] >= 3
    assert "calm.example" not in {hit.host for hit in web.log[-4:]}
    assert len(pages(web.census)) == 3 + 3 + 21


def test_a_long_rest_ends_the_run_in_part_and_binds_the_next(web):
    web.routes = site("a.example", 2) | {"http://a.example/0": Answer(status=429, headers={"Retry-After": 3600})}
    assert "2 URLs could not be read for now" in crawl(web, "http://a.example/", status=3).stderr
    crawl(web, status=3)
    assert web.asked == ["http://a.example/", "http://a.example/0"]


def test_slow_answers_and_dropped_connections_lengthen_the_gap(web):
    web.routes = site("slow.example", 1, wait=1.3) | site("drop.example", 1)
    web.routes["http://drop.example/0"] = in_turn(DROP, "page")
    crawl(web, "http://slow.example/", "http://drop.example/")
    assert min(web.gaps("slow.example")) >= 1.3
    assert web.gaps("drop.example")[-1] >= 2


def test_backing_off_doubles_and_a_throttled_host_stays_slower_for_a_while():
    pace, rests = HostPace(delay=1), []
    for _ in range(4):
        pace.strained(0, is_throttled=True)
        rests.append(pace.due)
    assert rests == [2, 4, 8, 16]
    pace.answered(100, 0.1)
    assert 110 < pace.due < 116
    for _ in range(40):
        pace.answered(200, 0.1)
    assert pace.due == 201


def test_fifty_hosts_on_one_address_share_ten_requests_a_delay_and_four_at_once(web):
    for number in range(50):
        web.routes[f"http://host{number}.example/*"] = Answer("page", wait=0.03)
    crawl(web, *(url[:-1] for url in web.routes), delay=0.4, max_depth=1)  # so no sitemap is looked for
    hits = web.log
    assert len(hits) == 100
    assert max(sum(hit.began <= other.began < hit.began + 0.4 for other in hits) for hit in hits) <= 10
    assert 2 <= max(sum(other.began <= hit.began < other.ended for other in hits) for hit in hits) <= 4
    assert min(gap for hit in hits for gap in web.gaps(hit.host)) >= 0.4


@pytest.fixture
def settings():
    settings = Settings()
    settings.setmodule("webcensus.settings")
    return settings


def test_no_spider_loosens_the_shared_machinery(settings):
    loader = SpiderLoader.from_settings(settings)
    assert sorted(loader.list()) == ["census", "chase", "ipsample", "pagesample", "refresh", "rot", "walk"]
    assert all(loader.load(name).custom_settings is None for name in loader.list())


def test_scrapys_consoles_and_local_handlers_are_off(settings):
    assert not settings.getbool("TELNETCONSOLE_ENABLED")
    assert not settings.getbool("REMOTE_CONTROL_ENABLED")
    for _ in ("as they are", "with the machinery"):
        assert not any(settings.getwithbase("DOWNLOAD_HANDLERS").get(scheme) for scheme in ("file", "data", "s3"))
        machinery.install(settings, "any", has_callbacks=False)
