"""Every address here is one of the test's own loopback servers."""

from base64 import b64encode

import pyarrow.parquet as pq
import pytest

from tests.support.commands import captures, crawl, outcomes, pages
from tests.support.server import links, redirect, serving_routes, text


@pytest.fixture
def inner():
    """A second local service, which the user never named."""
    with serving_routes() as server:
        server.routes[f"{server.origin}/*"] = "private"
        yield server


def guarded_crawl(web, *seeds, **options):
    return crawl(web, *seeds, names=False, **{"allow_network": None} | options)


def test_a_typed_seed_opens_its_own_host_and_port_and_nothing_else(web, inner, tmp_path):
    port = inner.server_port
    (tmp_path / "secret.html").write_text("secret")
    ways_in = [f"{inner.origin}/link", f"http://localhost:{port}/name", f"http://2130706433:{port}/number"]
    ways_in += [f"http://[::ffff:127.0.0.1]:{port}/", f"ftp://127.0.0.1:{port}/", f"gopher://127.0.0.1:{port}/"]
    web.routes = {
        f"{web.origin}/robots.txt": text(f"Sitemap: {inner.origin}/sitemap"),
        f"{web.origin}/": links(*ways_in, "/hop", "/to-file", f"file://{tmp_path}/secret.html"),
        f"{web.origin}/hop": redirect(f"{inner.origin}/redirected"),
        f"{web.origin}/to-file": redirect(f"file://{tmp_path}/secret.html"),
    }
    guarded_crawl(web, web.origin, scope="web", contact="census@a.example")
    assert inner.log == []
    assert list(outcomes(web.census).values()).count("address_guarded") == len(ways_in) + 2
    assert pages(web.census) == {f"{web.origin}/"}


def test_robots_txt_cannot_redirect_inside(web, inner):
    web.routes[f"{web.origin}/robots.txt"] = redirect(f"{inner.origin}/robots.txt")
    guarded_crawl(web, web.origin, status=2)
    assert (inner.log, web.asked) == ([], [])


def test_a_seed_from_a_file_needs_allow_network_and_is_fetched_once_it_has_it(web, tmp_path):
    web.routes[f"{web.origin}/"] = "page"
    (tmp_path / "seeds.txt").write_text(web.origin)
    assert "--allow-network" in guarded_crawl(web, seeds=tmp_path / "seeds.txt", status=2).stderr
    assert web.log == []
    guarded_crawl(web, allow_network="127.0.0.1/32")
    assert web.asked == [f"{web.origin}/"]


@pytest.mark.parametrize("options", [{"status": 2}, {"spider": "walk", "steps": 5, "status": 1}])
def test_a_listed_bare_host_that_is_refused_names_allow_network(web, tmp_path, options):
    web.routes["http://a.example/"] = "page"
    (tmp_path / "seeds.txt").write_text("a.example")
    done = crawl(web, seeds=tmp_path / "seeds.txt", allow_network=None, **options)
    assert "--allow-network" in done.stderr
    assert web.log == []


def test_a_link_cannot_make_us_talk_to_a_mail_server(web):
    web.routes["http://a.example/"] = links("gopher://a.example:25/1HELO")
    crawl(web, "http://a.example/")
    assert outcomes(web.census)["gopher://a.example:25/1HELO"] == "port_guarded"


def test_a_password_goes_only_to_its_origin_and_is_never_kept(web):
    web.routes = {
        "http://a.example/": links("/hop", "http://a.example:8080/", "http://eve:other@a.example/linked"),
        "http://a.example/hop": redirect("http://www.a.example/"),
        "http://www.a.example/": "page",
    }
    done = crawl(web, "http://ann:s3%40cret@a.example/", settings={"LOG_LEVEL": "DEBUG"})
    token = b64encode(b"ann:s3@cret").decode()
    sent = {(hit.url.split("/")[2], hit.headers.get("Authorization")) for hit in web.log}
    assert sent == {("a.example", f"Basic {token}"), ("a.example:8080", None), ("www.a.example", None)}

    kept = done.stderr + done.stdout + (web.census / "census.json").read_text()
    kept += "".join(str(pq.read_table(part).to_pylist()) for part in web.census.glob("raw/*/*.parquet"))
    assert "a.example/hop" in kept
    assert "cret" not in kept
    assert token not in kept
    assert "came with a password" in crawl(web, status=2).stderr
    crawl(web, "http://a.example/")
    assert [path for path in (web.census, *web.census.rglob("*")) if path.stat().st_mode & 0o077] == []


def test_a_proxy_is_used_and_exempt_but_its_targets_are_checked_first(web, inner):
    with serving_routes() as proxy:
        proxy.routes[f"{web.origin}/"] = links(f"{inner.origin}/")
        env = {"http_proxy": proxy.origin.replace("//", "//ann:secret@")}
        guarded_crawl(web, web.origin, env=env)
        assert (proxy.asked, web.log, inner.log) == ([f"{web.origin}/"], [], [])
        assert proxy.log[0].headers["Proxy-Authorization"] == "Basic " + b64encode(b"ann:secret").decode()
        guarded_crawl(web, inner.origin, env=env | {"no_proxy": "127.0.0.1"})
        assert inner.asked == [f"{inner.origin}/"]
    assert "secret" not in str(captures(web.census))


def test_a_proxy_that_cannot_be_used_is_never_bypassed(web):
    assert (
        "not an HTTP proxy"
        in guarded_crawl(web, web.origin, env={"all_proxy": "socks5://127.0.0.1:1"}, status=2).stderr
    )
    guarded_crawl(web, web.origin, env={"http_proxy": "127.0.0.1:1"}, status=1)
    assert (outcomes(web.census), web.log) == ({f"{web.origin}/": "proxy_failure"}, [])
