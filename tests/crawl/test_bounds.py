import gzip
import itertools
import time

from tests.support.commands import captures, crawl, latest, outcomes, pages
from tests.support.server import Answer, links, redirect, text

A = "http://a.example"
MIB = 2**20


def test_endless_spaces_end_and_each_cap_is_recorded(web):
    numbers = itertools.count()
    web.routes = {
        f"{A}/": links("/deep/", "/" + "y" * 5000, "/hop/0", "/ping", "/refresh/0", "/p;jsessionid=A.n?x=1"),
        f"{A}/deep/*": links("x/"),
        f"{A}/hop/*": lambda hit: redirect(f"/hop/{int(hit.url.rpartition('/')[2]) + 1}"),
        f"{A}/refresh/*": lambda hit: (
            f'<meta http-equiv=refresh content="0;url={int(hit.url.rpartition("/")[2]) + 1}">'
        ),
        f"{A}/ping": redirect("/pong"),
        f"{A}/pong": redirect("/ping"),
        f"{A}/p;*": lambda _: links(f"/p;jsessionid=B{next(numbers)}.n?x=1"),
    }
    crawl(web, A)
    asked = len(web.log)
    crawl(web)
    assert len(web.log) == asked
    assert {row["url"][:40]: row["outcome"] for row in captures(web.census) if row["status"] is None} == {
        f"{A}/deep/" + "x/" * 6: "segment_cap",
        f"{A}/{'y' * 23}": "url_length_cap",
        f"{A}/hop/21": "hop_cap",
        f"{A}/refresh/21": "hop_cap",
    }
    assert [row["url"] for row in captures(web.census) if row["outcome"] == "redirect_loop"] == [f"{A}/pong"]
    assert [url for url in web.asked if "/p;" in url] == [f"{A}/p;jsessionid=A.n?x=1"]


def test_cookies_last_for_one_chain(web):
    def gated(hit):
        return "page" if "pass=1" in hit.headers.get("Cookie", "") else redirect("/gate", Set_Cookie=f"back={hit.url}")

    web.routes = {
        f"{A}/": links("/1", "/2", "/never", "/session", "/plain"),
        f"{A}/1": gated,
        f"{A}/2": gated,
        f"{A}/gate": lambda hit: redirect(hit.headers["Cookie"].removeprefix("back="), Set_Cookie="pass=1"),
        f"{A}/never": redirect("/never", Set_Cookie="again=1"),
        f"{A}/session": redirect("/session;jsessionid=1"),
        f"{A}/*": "page",
    }
    crawl(web, A)
    crawl(web)
    assert pages(web.census) == {A + path for path in ("/", "/1", "/2", "/session;jsessionid=1", "/plain")}
    assert web.asked.count(f"{A}/never") == 2
    assert "Cookie" not in web.hits[-1].headers


def test_bodies_are_cut_at_their_limits_and_marked(web):
    def trickle():
        while True:
            yield b"a "
            time.sleep(0.2)

    web.routes = {
        "http://flood.example/": Answer(lambda: itertools.repeat(b"x" * 65535 + b" "), media_type="text/plain"),
        "http://trickle.example/": Answer(trickle),
        "http://bomb.example/": Answer(
            gzip.compress(gzip.compress(b" " * 200 * MIB, 1)), headers={"Content-Encoding": "gzip, gzip"}
        ),
        "http://nested.example/": "<div>" * 500_000,
        "http://tangled.example/": "<svg>" + "<a href=/>x" * 23_000,
        "http://linky.example/": "<a href=/></a>" * 100_001,
        "http://damaged.example/": Answer("not gzip", headers={"Content-Encoding": "gzip"}),
        "http://large.example/": "<p>word " * 100_000,
    }
    crawl(web, *web.routes, timeout=4, settings={"CENSUS_PARSE_SECONDS": 3})
    rows = {url.split("/")[2].removesuffix(".example"): row for url, row in latest(web.census).items()}
    assert {name: (row["outcome"], row["is_truncated"]) for name, row in rows.items()} == {
        "flood": ("body_cap", True),
        "trickle": ("time_cap", True),
        "bomb": ("unpacked_cap", True),
        "nested": ("parse_cap", False),
        "tangled": ("parse_cap", False),
        "linky": ("link_cap", True),
        "damaged": ("unreadable", False),
        "large": ("ok", False),
    }
    assert len(rows["flood"]["body"]) == len(rows["bomb"]["body"]) == 16 * MIB
    assert (rows["large"]["words"], rows["large"]["bytes"]) == (100_000, 800_000)


def test_bodies_that_are_not_text_are_not_downloaded(web):
    sent = []

    def film():
        for _ in range(4000):
            sent.append(1)
            yield bytes(MIB)

    size = {"Content-Length": 4000 * MIB}
    web.routes = {
        f"{A}/": links("/film", "/mislabelled", "/notes", "/packed", "/untyped", "/empty"),
        f"{A}/film": Answer(film, media_type="video/mp4", headers=size),
        f"{A}/mislabelled": Answer(film, media_type="text/plain", headers=size),
        f"{A}/notes": text("two words"),
        f"{A}/packed": Answer(gzip.compress(b"<p>" * 1000), headers={"Content-Encoding": "gzip"}),
        f"{A}/untyped": Answer("<html>", media_type=None),
        f"{A}/empty": Answer(status=204),
    }
    crawl(web, A)
    assert {
        url[len(A) :]: (row["media_type"], row["bytes"], row["is_page"]) for url, row in latest(web.census).items()
    } == {
        "/": ("text/html", len(web.routes[f"{A}/"]), True),
        "/film": ("video/mp4", 4000 * MIB, False),
        "/mislabelled": ("application/octet-stream", 4000 * MIB, False),
        "/notes": ("text/plain", 9, True),
        "/packed": ("text/html", 3000, True),
        "/untyped": ("text/html", 6, True),
        "/empty": ("text/html", 0, False),
    }
    assert len(sent) < 100
    assert set(outcomes(web.census).values()) == {"ok"}
