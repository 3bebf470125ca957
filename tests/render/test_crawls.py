import json
import signal
import subprocess
from collections import Counter
from threading import Event

import pytest

from tests.support.commands import ROOT, captures, crawl, latest, pages, spider_command, until, webcensus
from tests.support.server import Answer, in_turn, links, redirect, serving_routes, text
from webcensus.store.backfill import _reread

SHELL = '<!DOCTYPE html><title>App</title><div id="root"></div><script src="/app.js"></script>'
SHARED = '<script src="/shared.js"></script>'
PROSE = "<p>" + "Plain words that need no script at all. " * 20


def script(code, **headers):
    return Answer(code, media_type="text/javascript", headers=headers)


def drawn_by(code):
    return f'<div id="root"></div><noscript>Turn on JavaScript</noscript><script>{code}</script>'


def app(origin, views, place="location.pathname"):
    """Any path gives the shell, which draws its view from data."""
    code = f"fetch('/views').then((r) => r.json()).then((views) => root.innerHTML = views[{place}] ?? 'Nothing here')"
    return {
        f"{origin}/robots.txt": text(""),
        f"{origin}/app.js": script(code),
        f"{origin}/views": lambda _: Answer(json.dumps(views), media_type="application/json"),
        f"{origin}/*": lambda hit: Answer(SHELL, 304 if "If-None-Match" in hit.headers else 200, {"ETag": '"1"'}),
    }


CASES = {
    "late": drawn_by("setTimeout(() => requestAnimationFrame(() => root.textContent = 'after three seconds'), 3000)"),
    "slow": drawn_by("fetch('//slow.example/').then(() => requestAnimationFrame(() => root.append('seen')))"),
    "shared": '<div id="root"></div>' + SHARED,
    "shadow": drawn_by(
        "root.innerHTML = '<b>slotted</b>'; root.attachShadow({mode: 'open'}).innerHTML = 'in shadow <slot></slot>'"
    ),
    "module": '<div id="root"></div><script type="module" src="http://cdn.example/latest.js"></script>',
    "foreign": drawn_by("fetch('/away').then((r) => r.text(), () => 'unreadable').then((t) => root.textContent = t)"),
    "first": drawn_by("root.textContent = `${localStorage.a} ${sessionStorage.a} (${document.cookie})`;"
                      "localStorage.a = sessionStorage.a = 1; document.cookie = 'a=1'"),
    "latin": Answer(drawn_by("root.textContent = 'café \\u20ac \\u4e2d'").encode("latin-1"),
                    media_type="text/html; charset=iso-8859-1"),
    "tamper": drawn_by("root.textContent = 'as shown'; Node.prototype.appendChild = document.implementation = null"),
    "image": drawn_by("root.innerHTML = `shown <img src=/a.png onerror='root.textContent = 0'>`"),
    "poll": drawn_by("root.textContent = 'polling'; (function go() { fetch('/poll?' + Math.random()).then(go) })()"),
    "moves": drawn_by("location.replace('/moved-to')"),
    "router": drawn_by("history.replaceState(0, '', '/deep/er'); root.innerHTML = '<a href=sibling>on</a>'"),
    "hiccup": drawn_by("fetch('/shaky').then((r) => r.ok && r.text()).then((t) => root.textContent = t || '')"),
    "barred": drawn_by("root.textContent = 'only a menu'; fetch('/barred/data')"),
    "hangs": drawn_by("for (;;);"),
    "greedy": drawn_by("const all = []; for (;;) all.push(new Array(1e7).fill(0.5))"),
    "clings": drawn_by("root.textContent = 'read all the same'; onpagehide = () => { for (;;); }"),

}  # fmt: skip
CASES["second"] = CASES["first"]


@pytest.fixture(scope="module")
def rendered(tmp_path_factory):
    with serving_routes(tmp_path_factory.mktemp("render") / "census") as web:
        cors = {"Access-Control-Allow-Origin": "*"}
        heading = '<h1 id="staff">People</h1>' + links("#/people?id=staff", "#/people?id=7")
        web.routes = {f"http://cases.example/{name}": page for name, page in CASES.items()} | {
            "http://cases.example/robots.txt": text("User-agent: *\nDisallow: /barred/"),
            "http://cases.example/": PROSE + links(*CASES) + "<script>document.write('scripted')</script>" + SHARED,
            "http://cases.example/away": redirect("http://cdn.example/secret"),
            "http://cases.example/moved-to": PROSE,
            "http://cases.example/deep/sibling": PROSE,
            "http://cases.example/poll?*": text("more"),
            "http://slow.example/": Answer("later than the page's own clock", headers=cors, wait=5),
            "http://cases.example/shaky": in_turn(text("", 500), text("at last")),
            "http://cdn.example/secret": text("secret"),
            "http://cdn.example/latest.js": redirect("/v2/main.js", **cors),
            "http://cdn.example/v2/main.js": script("import {word} from './word.js'; root.textContent = word", **cors),
            "http://cdn.example/v2/word.js": script("export const word = 'imported'", **cors),
            "http://cases.example/shared.js": script("root.textContent = 'shared'"),
            **app("http://paths.example", {"/": "Home " + links("/a", "/b"), "/a": "Alpha", "/b": "Beta"}),
            **app(
                "http://hash.example",
                {"": links("#/people", "#top", "#/"), "#/people": heading, "#/people?id=7": "Seventh"},
                "location.hash",
            ),
        }
        seeds = [f"http://{name}.example/" for name in ("cases", "paths", "hash")]
        settings = {"CENSUS_RENDER_SECONDS": 5, "CONCURRENT_REQUESTS": 2, "CENSUS_PATIENCE": 60}
        web.done = crawl(web, *seeds, render="shells", assets=True, settings=settings)
        web.rows = latest(web.census)
        yield web


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("late", "after three seconds"),
        ("slow", "seen"),
        ("shared", "shared"),
        ("shadow", "in shadow slotted"),
        ("module", "imported"),
        ("foreign", "unreadable"),
        ("first", "undefined undefined ()"),
        ("second", "undefined undefined ()"),
        ("latin", "café € 中"),
        ("tamper", "as shown"),
        ("image", "shown"),
        ("poll", "polling"),
        ("hiccup", "at last"),
        ("clings", "read all the same"),
    ],
)
def test_a_page_is_read_as_a_new_visitor_sees_it(rendered, name, shown):
    row = rendered.rows[f"http://cases.example/{name}"]
    assert (row["text"], row["is_rendered"], row["is_page"]) == (shown, True, True)


def test_only_shells_are_rendered_and_their_served_html_is_kept(rendered):
    plain, drawn = rendered.rows["http://cases.example/"], rendered.rows["http://paths.example/a"]
    assert (plain["is_rendered"], plain["served_body"], "scripted" in plain["text"]) == (False, None, False)
    assert (drawn["text"], drawn["served_body"], drawn["bytes"]) == ("Alpha", SHELL.encode(), len(SHELL))
    assert drawn["has_doctype"]


def test_routes_in_a_fragment_are_pages_and_places_in_a_page_are_not(rendered):
    found = {url.removeprefix("http://hash.example") for url in pages(rendered.census) if "hash" in url}
    assert found == {"/", "/#/people", "/#/people?id=7"}
    assert rendered.rows["http://hash.example/#/people?id=7"]["text"] == "Seventh"
    assert not any("#" in hit.url for hit in rendered.log)


def test_a_page_that_is_read_again_keeps_its_routes(rendered):
    row = rendered.rows["http://hash.example/"]
    assert _reread(row).links.urls == ["http://hash.example/#/people", *["http://hash.example/"] * 2]


def test_a_made_up_route_is_rendered_for_comparison(rendered):
    checks = [row for row in captures(rendered.census, "probes") if row["kind"] == "soft_404_check"]
    assert {row["url"][:23] for row in checks if row["text"] == "Nothing here"} >= {"http://hash.example/#/x"}


def test_the_crawl_goes_where_a_script_sends_it(rendered):
    assert rendered.rows["http://cases.example/moves"]["refresh_to"] == "http://cases.example/moved-to"
    assert {"http://cases.example/moved-to", "http://cases.example/deep/sibling"} <= pages(rendered.census)


def test_what_the_browser_and_assets_both_need_is_fetched_once(rendered):
    asked = Counter(rendered.asked)
    assert (asked["http://paths.example/app.js"], asked["http://paths.example/views"]) == (1, 1)
    assert (asked["http://cases.example/shared.js"], asked["http://cases.example/a.png"]) == (1, 1)
    assert asked["http://cdn.example/latest.js"] == 1
    assert sum("/poll?" in url for url in asked) <= 50
    landed = {row["url"] for row in captures(rendered.census, "probes") if row["kind"] == "resource"}
    assert {"http://cdn.example/latest.js", "http://cdn.example/v2/main.js"} <= landed


@pytest.mark.parametrize("name", ["hangs", "greedy"])
def test_a_page_that_cannot_be_rendered_is_recorded_and_is_no_page(rendered, name):
    row = rendered.rows[f"http://cases.example/{name}"]
    assert (row["outcome"], row["is_page"], row["is_settled"]) == ("render_cap", False, True)


def test_a_page_whose_data_robots_txt_forbids_is_marked_and_named(rendered):
    row = rendered.rows["http://cases.example/barred"]
    assert (row["is_page"], row["is_truncated"], row["missed_requests"]) == (True, True, 1)
    assert "/barred/data: robots_disallowed" in row["detail"]
    assert "may be incomplete" in rendered.done.stderr


def test_a_plain_census_is_rendered_later_and_a_refresh_sees_through_an_unchanged_shell(web):
    views = {"/": "Home " + links("/a", "/b"), "/a": "Alpha", "/b": "Beta"}
    web.routes = app("http://app.example", views) | {"http://plain.example/": PROSE}
    advice = crawl(web, "http://app.example/", "http://plain.example/").stderr
    assert "Scripts draw pages of app.example." in advice
    assert "--render shells" in advice
    crawl(web, spider="refresh")
    assert latest(web.census)["http://app.example/"]["outcome"] == "not_modified"

    web.log.clear()
    assert "Fetched 1 page." in crawl(web, render="shells", max_pages=1).stderr
    assert latest(web.census)["http://app.example/"]["is_rendered"]
    crawl(web)
    assert latest(web.census)["http://app.example/a"]["text"] == "Alpha"
    assert Counter(web.asked)["http://app.example/"] == 1
    assert "http://plain.example/" not in web.asked
    assert "0 gone, 2 new, 0 changed, 1 unchanged" in webcensus("build", "--census", web.census).stdout

    views["/a"] = "Altered"
    crawl(web, spider="refresh")
    assert latest(web.census)["http://app.example/a"]["text"] == "Altered"


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_page_that_was_being_rendered_is_fetched_again_after_a_stop(web, stop):
    let_go = Event()
    web.routes = {
        "http://a.example/": PROSE + '<script src="/slow.js"></script>',
        "http://a.example/slow.js": lambda _: let_go.wait(120) and script("document.write('<a href=/b>drawn</a>')"),
        "http://a.example/b": PROSE,
    }
    web.write_names()
    with subprocess.Popen(spider_command(web.census, "http://a.example/", render="all"), cwd=ROOT) as process:
        until(lambda: "http://a.example/slow.js" in web.asked)
        process.send_signal(stop)
    let_go.set()
    assert pages(web.census) == set()
    crawl(web)
    assert {url for url, row in latest(web.census).items() if row["is_rendered"]} == pages(web.census)
    assert pages(web.census) == {"http://a.example/", "http://a.example/b"}
