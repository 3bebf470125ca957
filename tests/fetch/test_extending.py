"""A user's own Scrapy components, in a project outside the clone."""

import csv
import gzip
import json
import re
from collections import Counter

import pytest

from tests.support.commands import ROOT, latest, outcomes, pages, run, spider_command, webcensus
from tests.support.server import DROP, Answer, in_turn, links, redirect, text

A = "http://a.example"
ROBOTS = {f"{A}/robots.txt": text("User-agent: *\nDisallow: /private")}


@pytest.fixture
def project(tmp_path):
    """The manual's example."""
    folder, manual = tmp_path / "project", (ROOT / "docs/extending.md").read_text()
    folder.mkdir()
    for name, content in re.findall(r"```\w+\n# (\S+)\n(.*?)```", manual, re.S):
        (folder / name).write_text(content)
    return folder


def scrapy_crawl(web, project, *seeds, more=(), **options):
    """Standard error. The log, with the tracebacks of the user's code, is in the file `log`."""
    web.write_names()
    return run([*spider_command(web.census, *seeds, **options), "--logfile=log", *more], cwd=project).stderr


def lines_of(feed):
    return [json.loads(line) for line in feed.read_text().splitlines()]


def plant_a_shop(web):
    home = "<title>Café</title><h1>Thé</h1> a shop of many words" + links("/basket", "/private", "/short")
    packed = Answer(gzip.compress(home.encode("cp1252")), 200, {"Content-Encoding": "gzip"}, "text/html;charset=latin1")
    web.routes |= ROBOTS | {f"{A}/": packed, f"{A}/*": "<h1>Short</h1>"}
    web.write_names()


def test_the_manuals_pipeline_middleware_and_feed_work_and_robots_txt_and_landing_hold(web, project):
    plant_a_shop(web)
    scrapy_crawl(web, project, f"{A}/", more=["-O", "items.jsonl"])
    assert lines_of(project / "items.jsonl") == [{"url": f"{A}/", "title": "Café"}]
    assert re.findall("Heading: (.*)", (project / "log").read_text()) == ["Thé", "Short"]
    assert web.asked == [f"{A}/", f"{A}/short"]
    assert pages(web.census) == set(web.asked)
    assert [outcomes(web.census)[A + path] for path in ("/basket", "/private")] == ["dropped", "robots_disallowed"]
    scrapy_crawl(web, project, settings={"DOWNLOADER_MIDDLEWARES": "{}"})
    assert web.asked[2:] == [f"{A}/basket"]


def test_webcensus_crawl_uses_the_users_settings(web, project, tmp_path):
    plant_a_shop(web)
    command = ["crawl", f"{A}/", "--census", web.census, "--delay", 0, "--allow-network", "127.0.0.0/8", "--no-build"]
    told = webcensus(*command, cwd=tmp_path, env={"SCRAPY_SETTINGS_MODULE": "shop_settings"}, status=2).stderr
    assert "Cannot load the Scrapy settings shop_settings" in told
    told = webcensus(*command, cwd=project).stderr
    assert "Using the Scrapy settings in shop_settings" in told
    assert "1 x dropped by your own middleware" in told


UNRULY = """
from scrapy import Request, signals
from scrapy.exceptions import DropItem, IgnoreRequest
from scrapy.http import HtmlResponse

class Middleware:
    def process_request(self, request):
        assert "Authorization" not in request.headers
        request.headers.update({"X-Mine": "yes", "User-Agent": "Mozilla", "Host": "other.example"})
        name = request.url.rpartition("/")[2]
        if name == "same" and "again" not in request.meta:
            return request.replace(headers={"X-Again": "yes"}, meta={"again": True})
        if name.startswith("to-"):
            targets = {"private": "http://a.example/private", "b": "http://b.a.example/new", "out": "http://c.example/"}
            return request.replace(url=targets[name[3:]])
        if name == "fault":
            raise KeyError("in the middleware")
        return {
            "stub": HtmlResponse(request.url, body=b"<title>Made up</title>"),
            "endless": request.copy(),
            "post": request.replace(method="POST") if request.method == "GET" else None,
        }.get(name)

    def process_response(self, request, response):
        if request.url.endswith("late"):
            raise IgnoreRequest
        return response.replace(body=b"<title>Forged</title>")

class Pipeline:
    def process_item(self, item):
        item["text"], item["links"][:] = "changed", []
        if item["url"].endswith("drop"):
            raise DropItem("no")
        if item["url"].endswith("error"):
            raise OSError("in the pipeline")
        return item

class Extension:
    @classmethod
    def from_crawler(cls, crawler):
        self = cls()
        self.crawler, self.left = crawler, ["http://a.example/idle", "http://a.example/private2"]
        crawler.signals.connect(self.opened, signals.spider_opened)
        crawler.signals.connect(self.idle, signals.spider_idle)
        return self

    async def opened(self):
        await self.crawler.engine.download_async(Request("http://a.example/download"))

    def idle(self):
        while self.left:
            self.crawler.engine.crawl(Request(self.left.pop()))
"""


def test_no_setting_or_component_gets_round_a_safeguard(web, project):
    unsent = ["to-private", "to-b", "to-out", "fault", "stub", "endless", "post"]
    sent = ["same", "late", "drop", "error"]
    web.routes |= ROBOTS | {f"{A}/*": "<title>=1+1</title>seen", "http://b.a.example/new": "", "http://c.example/": ""}
    web.routes[f"{A}/"] = links(*unsent, *sent, "private")
    (project / "unruly.py").write_text(UNRULY)
    ours = {"webcensus.fetch.middlewares.robots.obey_robots": None}
    settings = {
        "DOWNLOADER_MIDDLEWARES": json.dumps(ours | {"unruly.Middleware": 0}),
        "ITEM_PIPELINES": json.dumps({"unruly.Pipeline": 0, "webcensus.pipelines.land.LandPipeline": None}),
        "EXTENSIONS": json.dumps({"unruly.Extension": 0}),
        "SCHEDULER": "scrapy.core.scheduler.Scheduler",
        "DOWNLOADER": "scrapy.core.downloader.Downloader",
        "DOWNLOAD_HANDLERS": '{"http": null}',
        "DOWNLOADER_MIDDLEWARES_BASE": "{}",
        "ROBOTSTXT_OBEY": False,
    }
    feeds = [f"-oitems.{kind}" for kind in ("jsonl", "json", "csv")]
    told = scrapy_crawl(web, project, "http://ann:sesame@a.example/", settings=settings, more=feeds, delay=0.05)

    fetched = [f"{A}/", "http://b.a.example/new", *(f"{A}/{name}" for name in [*sent, "idle"])]
    assert sorted(web.asked) == sorted(fetched)
    assert min(web.gaps("a.example")) >= 0.05
    hits = {hit.url: hit.headers for hit in web.log}
    assert all(hits[url]["X-Mine"] == "yes" and hits[url]["User-Agent"].startswith("webcensus/") for url in fetched)
    assert hits[f"{A}/same"]["X-Again"] == "yes"
    assert ["Authorization" in hits[url] for url in fetched[:2]] == [True, False]
    rows = latest(web.census)
    assert {url for url, row in rows.items() if row["outcome"] == "dropped"} == {f"{A}/{name}" for name in unsent}
    assert {rows[f"{A}/{name}"]["outcome"] for name in ("private", "private2")} == {"robots_disallowed"}
    assert {(rows[f"{A}/{name}"]["title"], rows[f"{A}/{name}"]["text"]) for name in sent} == {("=1+1", "seen")}
    assert len(rows[f"{A}/"]["links"]) == 12
    for warning in ("3 x a setting", "2 x a callback", "engine.download", "out of scope", "only GET", "and again"):
        assert warning in told

    items = lines_of(project / "items.jsonl")
    assert {item["url"] for item in items} == {*fetched[:2], f"{A}/same", f"{A}/idle"}
    assert json.loads((project / "items.json").read_text()) == items
    with (project / "items.csv").open() as table:
        assert Counter(row["title"] for row in csv.DictReader(table)) == {"'=1+1": 2, "": 2}
    assert not any("sesame" in path.read_text() for path in [project / "log", *project.glob("items.*")])


SPIDER = """
from scrapy import FormRequest, Request
from webcensus.spiders.census import CensusSpider

class Mine(CensusSpider):
    name = "mine"
    start_urls = ["http://a.example/"]
    custom_settings = {"FEEDS": {"items.jsonl": {"format": "jsonlines"}}}

    def __init__(self, word):
        super().__init__()
        self.word = word

    async def start(self):
        yield {"word": self.word}
        yield Request("http://b.example/", self.detail, cb_kwargs={"name": "start"})
        async for request in super().start():
            yield request

    def parse(self, response):
        yield {"parsed": response.url}
        if response.url == "http://a.example/":
            for name in ("linked", "linked", "moved", "flaky", "private", "missing", "http://gone.a.example/"):
                yield response.follow(name, self.detail, errback=self.failed, cb_kwargs={"name": name})
            yield response.follow("api", self.api, meta={"mine": 1})
            yield response.follow("plain")
            yield FormRequest("http://a.example/form", formdata={"a": "b"})
        else:
            raise KeyError("in the callback")

    def detail(self, response, name):
        yield {name: response.css("p::text").get()}

    def api(self, response):
        yield response.json() | {"mine": response.meta["mine"], "header": response.headers["X-Theirs"].decode()}

    def failed(self, failure):
        yield {failure.request.cb_kwargs["name"]: failure.type.__name__}

    def closed(self, reason):
        pass
"""


def test_a_subclass_yields_items_and_requests_in_a_project_that_takes_none_of_our_settings(web, project):
    web.routes |= ROBOTS | {
        f"{A}/": links("first", "linked"),
        f"{A}/moved": redirect("/end"),
        f"{A}/flaky": in_turn(Answer("", 500), "<p>at last"),
        f"{A}/api": Answer('{"n": 5}', headers={"X-Theirs": "yes"}, media_type="application/json"),
        "http://b.example/": "<p>b",
    }
    web.routes |= {f"{A}/{name}": f"<p>{name}" for name in ("first", "linked", "end", "plain")}
    web.write_names()
    (project / "mine.py").write_text(SPIDER)
    (project / "shop_settings.py").write_text("SPIDER_MODULES = ['mine']")
    run([*spider_command(web.census, spider="mine", word="hello", delay=0.1), "--logfile=log"], cwd=project)
    expected = [{"word": "hello"}, {"start": "b"}, {"linked": "linked"}, {"moved": "end"}, {"flaky": "at last"}]
    expected += [{"private": "NotSent"}, {"missing": "HttpError"}, {"http://gone.a.example/": "NotSent"}]
    expected += [{"n": 5, "mine": 1, "header": "yes"}, *({"parsed": f"{A}/{name}"} for name in ("", "first", "plain"))]
    assert sorted(lines_of(project / "items.jsonl"), key=str) == sorted(expected, key=str)
    assert [url for url, count in Counter(web.asked).items() if count > 1] == [f"{A}/flaky"]
    assert not {f"{A}/private", f"{A}/form"} & set(web.asked)
    assert min(web.gaps("a.example")) >= 0.1
    assert pages(web.census) == set(web.asked) - {f"{A}/{name}" for name in ("moved", "api", "missing")}
    assert "only GET" in (project / "log").read_text()
    assert "finished" in webcensus("status", "--census", web.census).stdout


def test_a_failed_fetch_is_an_item_too_and_start_urls_get_no_leave_from_the_guard(web, project):
    web.routes |= {f"{web.origin}/": links("broken"), f"{web.origin}/broken": DROP}
    web.other_names["inside.example"] = web.server_port
    (project / "mine.py").write_text(
        "from webcensus.spiders import census\n"
        "class Mine(census.CensusSpider):\n    name, start_urls = 'mine', ['http://inside.example/']"
    )
    web.write_names()
    settings = {"SPIDER_MODULES": "mine", "ITEM_PIPELINES": "{}", "CENSUS_RETRY_WAITS": "0", "CENSUS_PATIENCE": 0.5}
    command = spider_command(web.census, f"{web.origin}/", spider="mine", allow_network=None, settings=settings)
    run([*command, "-Oitems.jsonl"], cwd=project)
    items = lines_of(project / "items.jsonl")  # one for each try
    assert {item["url"]: (item["outcome"], item["links"]) for item in items} == {
        f"{web.origin}/": ("ok", [f"{web.origin}/broken"]),
        f"{web.origin}/broken": ("connection_lost", []),
    }
    assert outcomes(web.census)["http://inside.example/"] == "address_guarded"
