import pytest

from tests.support.commands import crawl, outcomes
from tests.support.server import Answer, in_turn, links, redirect, text
from tests.support.walls import seeds, standing

RULES = text("User-agent: *\nDisallow: /private")


def site(origin):
    names = ("ash", "birch", "cedar")
    pages = {f"{origin}/{name}": f"All about {name}" for name in names}
    return {f"{origin}/robots.txt": RULES, f"{origin}/": links(*names, "private")} | pages


def test_walls_replace_no_page_and_no_rule_and_are_named(web):
    challenge = {"x-amzn-waf-action": "challenge"}
    walls = {
        "http://header.example": Answer("<script></script>", 202, challenge),
        "http://empty.example": Answer("", 202, challenge),
        "http://puzzle.example": redirect("/check"),
        "http://unsigned.example": "<title>Chwileczkę</title>",
    }
    sites = {url: answer for origin in [*walls, "http://moved.example"] for url, answer in site(origin).items()}
    web.routes = sites
    crawl(web, *walls, "http://moved.example")
    before = standing(web.census)
    web.routes = {"http://puzzle.example/check": "Please solve the CAPTCHA", "http://new.example/": "Our new home"}
    web.routes |= {f"{origin}/*": answer for origin, answer in walls.items()}
    web.routes["http://moved.example/*"] = redirect("http://new.example/")
    told = crawl(web, spider="refresh").stderr
    assert "of empty.example, header.example, puzzle.example, unsigned.example. They count as blocked" in told
    changed = {url: now[0] for url, now in standing(web.census).items() if now != before.get(url)}
    moved = [url for url in before if "moved" in url]
    assert changed == dict.fromkeys(moved, "redirect") | {"http://new.example/": "alive"}
    assert not [url for url in web.asked if url.endswith("/private")]
    web.routes, web.log[:] = sites | {"http://new.example/": ""}, []
    assert "Warning" not in crawl(web).stderr
    assert sorted(web.asked) == sorted(set(before) - set(moved))


def test_robots_txt_is_asked_afresh_after_a_portal_that_cannot_be_reached(web):
    web.routes = site("http://a.example")
    web.routes["http://a.example/robots.txt"] = in_turn(redirect("http://unlisted.example/start"), RULES)
    crawl(web, "http://a.example")
    assert (len(web.asked), outcomes(web.census)["http://a.example/private"]) == (4, "robots_disallowed")


@pytest.mark.parametrize("portal", ["<form><input type=password></form>", "Witamy w hotelu"])
def test_a_portal_in_a_first_crawl_widens_no_scope_and_opens_no_path(web, portal):
    def behind_a_portal(origin):
        has_passed = in_turn(False, False, False, True)
        return lambda hit: site(origin).get(hit.url) if has_passed(hit) else redirect("http://gateway.example/start")

    origins = ["http://a.example", "http://b.example"]
    web.routes = {f"{origin}/*": behind_a_portal(origin) for origin in origins}
    web.routes["http://gateway.example/start"] = portal + links("/rates")
    crawl(web, *origins)
    assert seeds(web.census) == {f"{origin}/" for origin in origins}
    assert set(standing(web.census)) == {url for origin in origins for url in site(origin) if "robots" not in url}
    assert not [url for url in web.asked if url.endswith(("/private", "/rates"))]
    assert outcomes(web.census)["http://a.example/private"] == "robots_disallowed"
