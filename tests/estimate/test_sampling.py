"""What the sampling spiders refuse, ask and keep to. Jobs for public addresses are only checked, never run."""

import io

import pyarrow.parquet as pq
import pytest

from tests.support.commands import ROOT, crawl, run, spider_command
from tests.support.server import links, redirect
from webcensus.errors import Refused
from webcensus.spiders.ipsample import IpsampleSpider
from webcensus.spiders.walk import WalkSpider
from webcensus.store.census import Census
from webcensus.store.options import Options

PUBLIC = {"range": "9.255.255.0/24,10.0.0.0/24", "size": "100"}
CONTACT = {"contact": "ann@a.example"}


class Keyboard(io.StringIO):
    def isatty(self):
        return True


def landed(census, table):
    return pq.read_table(census / "raw" / table).to_pylist()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"size": 5}, "There is no default"),
        ({"range": "127.0.0.0/24", "size": 5}, "Nothing is left to sample.*--allow-network"),
        ({"range": "2001:db8::/32", "size": 5}, "IPv6 is too sparse"),
        ({"range": "127.0.0.5/8", "size": 5}, "host bits set"),
        (PUBLIC | {"size": "1000001"}, "--size takes a whole number from 1 to 1,000,000"),
        (PUBLIC | {"rate": "nan"}, "--rate takes"),
        (PUBLIC | {"ports": "80,22"}, "Port 22 belongs to another kind of service"),
        (PUBLIC | {"exclude": "missing.txt"}, "missing.txt does not exist"),
        (PUBLIC | {"scope": "web"}, "no option --scope"),
        (PUBLIC | {"yes": "true"}, "needs --contact"),
        (PUBLIC | {"yes": "true", "allow_network": "0.0.0.0/0"}, "needs --contact"),
        (PUBLIC | CONTACT, "Nothing was sent"),
        (PUBLIC | CONTACT | {"yes": "false"}, "Nothing was sent"),
    ],
)
def test_an_address_sample_is_refused_before_anything_is_made(tmp_path, arguments, message):
    with pytest.raises(Refused, match=message):
        IpsampleSpider.job_from(census=tmp_path / "census", **arguments).check()
    assert list(tmp_path.iterdir()) == []


def test_public_addresses_show_the_plan_and_wait_for_a_yes(tmp_path, monkeypatch, capsys):
    job = IpsampleSpider.job_from(census=tmp_path, **PUBLIC, **CONTACT)
    for typed in (Keyboard("\n"), Keyboard("no\n"), io.StringIO("y\n")):
        monkeypatch.setattr("sys.stdin", typed)
        with pytest.raises(Refused, match="Nothing was sent"):
            job.check()
    capsys.readouterr()
    monkeypatch.setattr("sys.stdin", Keyboard("y\n"))
    job.check()
    plan = capsys.readouterr().err
    assert [
        part for part in ("100 of the 256 addresses", "50 a second", "ann@a.example", "[y/N]") if part not in plan
    ] == []


def test_an_address_sample_passes_over_any_proxy(tmp_path, monkeypatch):
    monkeypatch.setenv("http_proxy", "http://127.0.0.1:1")
    assert IpsampleSpider.job_from(census=tmp_path, **PUBLIC).proxies.for_url("http://9.255.255.1/") is None


def test_addresses_are_asked_no_faster_than_the_rate(web):
    command = spider_command(web.census, spider="ipsample", seed=None, range="127.88.2.0/24", size=21, second_try=0)
    run([*command, "-arate=20", f"-aports={web.server_port}"], cwd=ROOT)
    sent = sorted(row["fetched_at"] for row in landed(web.census, "probes") if row["is_requested"])
    assert len(sent) == 21
    assert (sent[-1] - sent[0]).total_seconds() > 0.7


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"steps": 10}, "Name a page to start from"),
        ({"seed": "a.example"}, "--steps N"),
        ({"seed": "a.example", "steps": "2000001"}, "from 1 to 2,000,000"),
        ({"seed": "a.example", "steps": 10, "walks": 1}, "from 4 to 64"),
        ({"seed": "a.example", "steps": 10, "scope": "web"}, "needs --contact"),
        ({"seed": "a.example", "steps": 10, "index": "nowhere"}, "no census in nowhere"),
        ({"seed": "a.example", "steps": 10, "base": "missing.txt"}, "does not exist"),
    ],
)
def test_a_walk_is_refused_with_its_cause(tmp_path, arguments, message):
    with pytest.raises(Refused, match=message):
        WalkSpider.job_from(census=tmp_path, **arguments).check()


def test_a_walk_takes_in_links_and_live_base_pages_from_another_census_and_keeps_to_its_scope(web, tmp_path):
    web.routes = {
        "http://a.example/": links("/page;jsessionid=A1", "http://outside.example/"),
        "http://a.example/page;jsessionid=*": links("/page;jsessionid=B2", "/"),
        "http://a.example/old": redirect("/"),
        "http://b.example/": links("http://a.example/old"),  # nothing links to it
        "http://outside.example/": links("http://a.example/"),
    }
    crawl(web, "http://a.example/", "http://b.example/")
    index = web.census.rename(tmp_path / "index")
    (base := tmp_path / "base.txt").write_text("https://a.example\nhttp://a.example/gone\nhttp://a.example/old\n")
    done = crawl(web, "http://a.example/", spider="walk", steps=200, index=index, base=base, random_seed=1)
    assert "Base set: 1 of 3 URLs are used" in done.stderr
    assert [row["url"] for row in landed(web.census, "listed")] == ["http://a.example/"]
    steps = landed(web.census, "steps")
    assert len(steps) == 200
    assert {step["url"] for step in steps} == {
        "http://a.example/",
        "http://a.example/page;jsessionid=A1",
        "http://b.example/",
    }
    assert all(step["is_indexed"] for step in steps)
    assert "http://outside.example/" not in web.asked
    assert landed(web.census, "seeds") == landed(web.census, "captures") == []
    assert Census(web.census).options() == Options()  # a later crawl gets neither its delay nor its network


def test_a_walk_with_no_page_to_start_from_fails_and_says_why(web):
    web.routes["http://a.example/other"] = links()
    assert "http://a.example/ (404)" in crawl(web, "http://a.example/", spider="walk", steps=10, status=1).stderr
