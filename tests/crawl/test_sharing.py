"""Hosts share their site's allowance and the run's budget, alone and across workers."""

import tempfile
from collections import Counter
from pathlib import Path

import pytest

from tests.support.commands import ROOT, pages, run, spider_command, webcensus
from tests.support.redis_server import RedisServer
from tests.support.server import Answer, links, redirect
from webcensus.warehouse.lookups import sites_of


@pytest.fixture(params=["alone", "workers"])
def sharing(request):
    if request.param == "alone":
        yield []
        return
    with tempfile.TemporaryDirectory() as folder, RedisServer(Path(folder)) as server:
        yield ["--redis", server.url, "--workers", 2]


def plant(web, host, size, wait=0, last=()):
    """Each page has a text of its own, so that no host is cut as a trap."""
    for n in range(size):
        onward = [*(range(1, size) if n == 0 else ()), *(last if n == size - 1 else ())]
        words = " ".join(f"w{n}x{each}" for each in range(30))
        web.routes[f"http://{host}/{n}"] = Answer(f"<p>{words}</p>{links(*onward)}", wait=wait)


def pages_by_host(web):
    return Counter(url.split("/")[2].partition(".")[0] for url in pages(web.census))


def test_fast_hosts_leave_slow_and_late_ones_their_share(web, sharing, tmp_path, monkeypatch):
    for host in ("big.u.example", "huge.u.example"):
        plant(web, host, 120)
    plant(web, "blog.u.example", 12, wait=0.1, last=["http://late.u.example/0"])
    plant(web, "late.u.example", 8, wait=0.1)
    plant(web, "shop.u.example", 120)
    web.routes["http://old.example/"] = redirect("http://shop.u.example/0")
    web.write_names()
    rows = [
        "URL,Name",
        "http://old.example/,Shop",
        *(f"http://{name}.u.example/0," for name in ("big", "huge", "blog")),
    ]
    (seeds := tmp_path / "seeds.csv").write_text("\n".join(rows))
    command = ["crawl", "--census", web.census, "--no-build", "--delay", 0, "--allow-network", "127.0.0.0/8", *sharing]

    told = webcensus(*command, "--seeds", seeds, "--max-pages-per-site", 100, "--max-pages", 80).stderr
    assert "Seeds on 3 hosts, such as big.u.example and huge.u.example, count as one site, u.example." in told
    assert pages_by_host(web) == {"blog": 12, "late": 8, "big": 20, "huge": 20, "shop": 20}

    webcensus(*command)
    assert pages_by_host(web) == {"blog": 12, "late": 8, "big": 40, "huge": 40, "shop": 100}
    assert "Most on:  shop.u.example (100), " in webcensus("status", "--census", web.census).stdout

    monkeypatch.setenv("WEBCENSUS_CENSUS", str(web.census))
    sites = sites_of(["old.example", "www.shop.u.example", "blog.u.example"])["site"].to_pylist()
    assert sites == ["Shop", "Shop", "u.example"]  # the warehouse agrees with the crawl


def test_a_large_host_does_not_fill_the_queue_of_its_site(web):
    for host, size, wait in (("big", 1200, 0), ("huge", 1200, 0), ("blog", 8, 0.1), ("news", 8, 0.1)):
        plant(web, f"{host}.u.example", size, wait)
    web.write_names()
    command = spider_command(web.census, "http://big.u.example/0 http://huge.u.example/0", max_pages_per_site=40)
    run([*command, "-aseed=http://blog.u.example/0", "-aseed=http://news.u.example/0"], cwd=ROOT)
    assert pages_by_host(web) == {"big": 12, "huge": 12, "blog": 8, "news": 8}
