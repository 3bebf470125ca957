"""Cuts and harmless crawling, through real commands and sockets."""

import re
import shlex
import subprocess
from hashlib import md5
from itertools import count
from random import Random

from tests.support.commands import ROOT, captures, crawl, outcomes, pages, query, spider_command, until, webcensus
from tests.support.server import Answer, links, redirect

A = "http://a.example"


def month(hit):
    number = int(hit.url.rpartition("/")[2])
    return f"<title>Month {number}</title>Nothing is on." + links(number + 1)


def prose(seed):
    return " ".join("".join(Random(f"{seed} {n}").choices("abcdefgh", k=6)) for n in range(30))


def test_a_cut_is_named_survives_a_kill_spares_the_sitemap_and_yields_to_follow(web):
    web.routes = {
        f"{A}/": links("/month/0"),
        f"{A}/month/*": month,
        f"{A}/robots.txt": "Sitemap: /map.txt",
        f"{A}/map.txt": f"{A}/month/-9",
        "http://b.example/": lambda _: until(lambda: is_killed) or "late",
    }
    web.write_names()
    is_killed = False
    with subprocess.Popen(spider_command(web.census, A, "http://b.example/"), cwd=ROOT) as running:
        until(lambda: any(row["outcome"] == "trap" for row in captures(web.census)))
        running.kill()
    is_killed, asked = True, len(web.asked)
    assert 100 < asked < 400
    assert f"{A}/month/-9" in web.asked
    crawl(web)
    assert [url for url in web.asked[asked:] if "month" in url] == []
    crawl(web, follow="a.example/month/*", max_pages=400)
    assert f"{A}/month/600" in web.asked
    told = crawl(web, undo="a.example/month/*").stderr
    assert "not requested: in a trap" in told
    assert f"{A}/month/800" not in web.asked


def test_links_that_act_or_are_not_endorsed_or_excluded_are_recorded_and_not_requested(web):
    left_out = {"/logout": "action", "/?add-to-cart=3": "action", "/ad": "nofollow", "/old/1": "excluded"}
    web.routes = {
        f"{A}/": links(
            "/logout", "/?add-to-cart=3", "/old/1", "/away", "/help/how-to-log-out", "/p?sort=1", "/p?sort=2"
        )
        + '<a rel="ugc NoFollow" href=/ad>a</a><a rel=nofollow href=/both>b</a>',
        f"{A}/help/how-to-log-out": links("/both"),
        f"{A}/away": redirect("/basket/remove?id=1"),
    } | dict.fromkeys((f"{A}/both", f"{A}/p?*", f"{A}/ad", f"{A}/old/1"), "page")
    assert "3 x not requested: it would act" in crawl(web, A, exclude="a.example/old", ignore_param="sort").stderr
    crawl(web)
    assert sorted(web.asked) == [A + path for path in ("/", "/away", "/both", "/help/how-to-log-out", "/p?sort=1")]
    left_out |= {"/basket/remove?id=1": "action", "/p?sort=2": "ignored_parameter"}
    assert {path: outcomes(web.census)[A + path] for path in left_out} == left_out
    crawl(web, follow="*/ad", undo="a.example/old")
    assert web.asked[5:] == [f"{A}/ad", f"{A}/old/1"]


def test_whether_a_parameter_matters_is_learnt_from_the_answers(web):
    talks = {f"{A}/talk?session={md5(bytes([n])).hexdigest()}": f"Talk {n}" for n in range(50)}
    visitors = count()

    def forum(hit):
        topic, visitor = hit.url.partition("?")[0], md5(str(next(visitors)).encode()).hexdigest()
        return Answer(prose(topic) + links(*(f"/t/{n}?session={visitor}" for n in range(10))))

    web.routes = {f"{A}/": links(*talks), "http://forum.example/*": forum} | talks
    told = crawl(web, A, "http://forum.example/").stderr
    assert {url for url in pages(web.census) if url.startswith(A)} == {f"{A}/", *talks}
    topics = [url.partition("?")[0] for url in web.asked if "forum" in url]
    assert len(set(topics)) == 11
    assert len(topics) < 50
    [advice] = re.findall("The parameter session made no difference.*: (.*)", told)
    assert shlex.split(advice) == ["--follow", "forum.example*session=*"]


def test_a_crawl_that_stops_in_a_calendar_takes_it_for_no_pages_that_were_missed(web):
    def month_with_days(hit):
        number = int(hit.url.rpartition("/")[2])
        days = (f"/month/{number}/{day}" for day in range(30))
        return f"<title>Month {number}</title>Nothing is on." + links(number + 1, *days)

    def calendar(hit):
        return f"<title>Day {hit.url[23:]}</title>Nothing today." if hit.url.count("/") == 5 else month_with_days(hit)

    web.routes = {f"{A}/": prose("home") + links("/month/0"), f"{A}/month/*": calendar}
    for more_pages, most_counted in ((30, 30), (120, 5)):
        crawl(web, A, max_pages=more_pages)
        webcensus("build", "--census", web.census)
        [(held, low, unread)] = query(web.census, "select held, low, unread_urls from coverage")
        assert unread > 30
        assert (held <= most_counted, low) == (True, None), (held, low)
