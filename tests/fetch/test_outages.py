"""Faults of our own, and hosts that must cost only themselves."""

import asyncio
import resource
import socket
from datetime import timedelta

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

from tests.support.commands import ROOT, captures, crawl, latest, outcomes, pages, run, spider_command
from tests.support.outages import LYING_RESOLVER
from tests.support.server import Answer, links, text
from tests.support.walls import standing
from webcensus.demo.server import serving
from webcensus.demo.world import World
from webcensus.fetch.dns import Resolver
from webcensus.fetch.handlers.streams import connected
from webcensus.store.rows import now

A, B = "http://a.example", "http://b.example"


@pytest.mark.parametrize(
    ("answers", "failure"),
    [("-+-+", "no_such_host"), ("--", "own_outage"), ("-+--", "own_outage"), ("-++", None), ("+", None)],
)
def test_a_name_is_denied_only_between_good_answers_for_another(tmp_path, monkeypatch, answers, failure):
    left, asked = list(answers), []

    def getaddrinfo(name, *_, **__):
        asked.append(name)
        if left.pop(0) == "-":
            raise socket.gaierror(socket.EAI_NONAME, "no such name")
        return [(0, 0, 0, "", ("127.0.0.1", 0))]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    resolver = Resolver(tmp_path / "names.txt")
    resolver.recall(["good.example"])
    assert asyncio.run(resolver.look_up("doubted.example")).failure == failure
    assert asked == ([b"doubted.example", b"good.example"] * 2)[: len(answers)]


def test_a_resolver_that_starts_to_lie_kills_no_site_in_a_refresh_or_a_check(web):
    def start_lying(_):
        (web.census / "lying").touch()
        return Answer(links("/next"), wait=0.5)

    web.routes = {f"{A}/": links("/next"), f"{A}/next": "page"}
    crawl(web, A)
    web.routes[f"{A}/"] = start_lying
    assert "own resolver" in crawl(web, spider="refresh", settings=LYING_RESOLVER, status=3).stderr
    assert outcomes(web.census)[f"{A}/next"] == "own_outage"
    assert standing(web.census)[f"{A}/next"][0] == "alive"
    (web.census / "lying").unlink()
    assert "count as unknown" in crawl(web, spider="rot", settings=LYING_RESOLVER, status=3).stderr
    assert "no_such_host" not in pq.read_table(web.census / "raw/probes")["outcome"].to_pylist()


def test_few_open_files_mean_fewer_requests_at_once_and_every_page(tmp_path):
    world = World(seed=1, size=300)
    with serving(world, latency=0.2) as server:
        homes = [site.url_of(0) for site in world.sites if world.resolves(site.home_host)]
        (tmp_path / "names.txt").write_text(server.names())
        command = spider_command(tmp_path, *homes, max_depth=0)
        run(command, cwd=ROOT, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256)))
    assert pages(tmp_path) == set(homes)
    assert not {row["outcome"] for row in captures(tmp_path)} & {"own_outage", "unreachable"}


def test_each_refresh_makes_a_round_whatever_other_hosts_do(web):
    web.routes = {
        f"{A}/": links("/error"),
        f"{A}/error": Answer("oops", 500),
        "http://slow.example/robots.txt": text("User-agent: *\nCrawl-delay: 3600"),
        "http://away.example/*": Answer("", 503, {"Retry-After": 365 * 86400}),
        "http://down.example/*": Answer("", 503),
    }
    crawl(web, A, *(f"http://{name}.example/" for name in ("slow", "away", "down")), status=3)
    for _ in range(2):
        assert "long rest: away.example, slow.example" in crawl(web, spider="refresh").stderr
    assert [row["round"] for row in captures(web.census) if row["url"] == f"{A}/"] == [1, 2, 3]
    assert [hit.host for hit in web.log if hit.host in ("away.example", "slow.example")].count("away.example") == 1
    assert max(row["rest_until"] or now() for row in captures(web.census)) <= now() + timedelta(hours=24)


def test_a_run_whose_clock_was_a_year_ahead_holds_up_no_later_one(web):
    web.routes = {f"{A}/": "before"}
    crawl(web, A)
    for part in web.census.glob("raw/*/*.parquet"):
        table = pq.read_table(part)
        later = [pc.add(each, timedelta(365)) if pa.types.is_timestamp(each.type) else each for each in table.columns]
        pq.write_table(pa.table(later, schema=table.schema), part)
    web.routes = {f"{A}/": "after"}
    crawl(web, spider="refresh")
    [new] = [row for row in captures(web.census) if row["text"] == "after"]
    assert latest(web.census)[f"{A}/"]["text"] == "before"  # by the dates alone
    assert standing(web.census)[f"{A}/"][1] == new["body_hash"]


def test_a_refusal_speaks_before_an_address_that_we_cannot_reach(monkeypatch):
    async def open_connection(address, _):
        raise OSError(101, "no route") if ":" in address else ConnectionRefusedError()

    async def connect():
        async with connected([("127.0.0.1", 21), ("::1", 21)]):
            pass

    monkeypatch.setattr(asyncio, "open_connection", open_connection)
    with pytest.raises(ConnectionRefusedError):
        asyncio.run(connect())
