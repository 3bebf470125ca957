from tests.support import ways_out
from tests.support.commands import captures, crawl, latest
from tests.support.server import Handler

DELAY = 0.1


def test_a_page_reaches_nothing_but_through_the_fetcher(web, monkeypatch):
    for method in ("POST", "OPTIONS"):
        monkeypatch.setattr(Handler, f"do_{method}", Handler.do_GET, raising=False)
    with ways_out.listening() as guarded:
        targets = [f"http://127.0.0.1:{guarded.port}", f"http://localhost:{guarded.port}", f"{web.origin}/private"]
        web.routes = ways_out.routes(web.origin, targets)
        # Only the seed's own port is open to the crawl.
        options = {"allow_network": None, "delay": DELAY, "exclude": "/excluded"}
        crawl(web, f"{web.origin}/", names=False, render="shells", **options)
        assert guarded.heard() == []

    paths = {hit.url.removeprefix(web.origin).partition("?")[0] for hit in web.hits}
    assert {"/", "/robots.txt", "/redirect", "/open"} <= paths <= {"/", "/robots.txt", "/redirect", "/open", "/allowed"}
    assert {hit.headers["User-Agent"].partition("/")[0] for hit in web.log} == {"webcensus"}
    assert min(web.gaps("127.0.0.1")) >= DELAY
    assert "an open answer" in latest(web.census)[f"{web.origin}/"]["text"]

    refused = {row["url"]: row["outcome"] for row in captures(web.census, "probes")}
    for target, outcome in zip(targets, ("address_guarded", "address_guarded", "robots_disallowed"), strict=True):
        for way in ("fetch", "xhr", "redirect", "script", "module", "style"):
            assert refused[f"{target}/{way}"] == outcome
    acts = [refused[web.origin + path] for path in ("/logout", "/cart?add-to-cart=7", "/excluded")]
    assert acts == ["action", "action", "excluded"]
