import socket
import ssl
import time
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise

import pytest

from tests.support.commands import ROOT, captures, crawl, outcomes, pages, program, run, spider_command
from tests.support.server import DROP, Answer, in_turn, links, redirect, serving_routes
from webcensus.demo.server import serving
from webcensus.demo.survey import survey
from webcensus.demo.world import World

A = "http://a.example"


@pytest.fixture
def certificate(tmp_path):
    path = tmp_path / "certificate.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext"
    run(
        [
            program("openssl", "openssl"),
            *request.split(),
            "subjectAltName=DNS:tls.example",
            "-keyout",
            path,
            "-out",
            path,
        ]
    )
    return path


def test_each_way_to_fail_has_its_own_outcome(web):
    def stall():
        yield b"<p>start"
        time.sleep(3)

    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        web.other_names["refused.example"] = closed.getsockname()[1]
        answers = {
            "http://timeout.example/": Answer(wait=3),
            "http://stalled.example/": Answer(stall),
            "http://connection_lost.example/": DROP,
            "http://short.example/": Answer(lambda: [b"<p>"], headers={"Content-Length": 99}),
            "http://bad_answer.example/": Answer(headers={"Content-Length": "1, 2"}),
            "http://error_status.example/": Answer(status=500),
            "https://tls_failure.example/": "not TLS",
        }
        web.routes = dict(answers)
        seeds = [*answers, "http://refused.example/", "http://no_such_host.example/"]
        crawl(web, *seeds, timeout=1, status=3, settings={"CENSUS_RETRY_WAITS": "600"})
    same_as = {"stalled": "timeout", "short": "connection_lost"}
    names = {url: url.split("/")[2].removesuffix(".example") for url in seeds}
    assert outcomes(web.census) == {url: same_as.get(name, name) for url, name in names.items()}
    assert pages(web.census) == set()


def test_a_certificate_must_verify_and_the_next_run_tries_again(tmp_path, certificate):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    with serving_routes(tmp_path / "census", context) as web:
        web.routes = {"https://tls.example/": "page", "https://wrong-name.example/": "page"}
        said = crawl(web, *web.routes, status=1).stderr
        assert ("SSL_CERT_FILE" in said, "network" in said) == (True, False)
        assert web.log == []
        crawl(web, env={"SSL_CERT_FILE": str(certificate)})
        assert outcomes(web.census) == {"https://tls.example/": "ok", "https://wrong-name.example/": "tls_failure"}


def test_passing_failures_are_tried_boundedly_and_again_by_the_next_run(web):
    failing = Answer(status=500)
    web.routes = {
        f"{A}/": links("/once", "/long", "/gone"),
        f"{A}/once": in_turn(failing, "page"),
        f"{A}/long": failing,
    }
    crawl(web, A)
    assert Counter(web.asked) == {f"{A}/": 1, f"{A}/once": 2, f"{A}/long": 3, f"{A}/gone": 1}
    web.routes[f"{A}/long"] = "page"
    crawl(web)
    assert web.asked[7:] == [f"{A}/long"]
    assert len(pages(web.census)) == 3


def test_odd_headers_are_read_as_a_browser_would(web):
    web.routes = {
        f"{A}/": Answer(links("/raw", "/nowhere", "/refresh"), headers={"Server": "caf\xe9", "X-Long": "x" * 20_000}),
        f"{A}/raw": redirect("/é ü".encode().decode("latin-1")),
        f"{A}/nowhere": redirect("http://["),
        f"{A}/refresh": Answer(headers={"Refresh": "0; url=/n"}),
    }
    crawl(web, A)
    assert {f"{A}/%C3%A9%20%C3%BC", f"{A}/n"} < set(web.asked)
    assert outcomes(web.census)[f"{A}/nowhere"] == "error_status"


def test_two_hundred_hosts_a_fifth_of_them_troubled(tmp_path):
    world, delay, cap = World(seed=3, size=200, troubled_every=5), 0.05, 60
    # Small sites, so that the cap on a site stops only the endless ones and the slow ones are soon read.
    world.sites[:] = [replace(site, size=min(site.size, 2 if site.trouble else 20)) for site in world.sites]
    with serving(world) as server:
        (tmp_path / "names.txt").write_text(server.names())
        command = spider_command(tmp_path, *world.seeds(), delay=delay, timeout=4, max_pages_per_site=cap)
        run(command, cwd=ROOT)

    by_host = defaultdict(list)
    for hit in server.log:
        by_host[hit.host].append(hit)
        assert not world.is_disallowed(hit.host, hit.path)
        assert world.site_by_host[hit.host].trouble != "robots_failing" or hit.path == "/robots.txt"
    gaps = [
        later.began - (earlier.ended or earlier.began) for hits in by_host.values() for earlier, later in pairwise(hits)
    ]
    assert min(gaps) >= delay

    def healthy(urls):
        return {url for url in urls if not world.site_by_host[url.split("/")[2]].trouble}

    # A troubled site's own links are never seen, so the truth is that of a web in which it has none.
    silenced = replace(world)
    silenced.sites[:] = [replace(site, down_at=0) if site.trouble else site for site in world.sites]
    assert healthy(survey(silenced).pages) <= healthy(pages(tmp_path)) <= healthy(survey(world).pages)
    assert len(healthy(pages(tmp_path))) > 1000
    met = {row["outcome"] for row in captures(tmp_path)}
    assert met >= {
        "timeout",
        "segment_cap",
        "site_cap",
        "time_cap",
        "redirect_loop",
        "connection_lost",
        "robots_unavailable",
    }
