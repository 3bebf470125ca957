"""Walls and their honest look-alikes, from one answer and from several."""

from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from webcensus.pipelines.contents import note_wall, read_content
from webcensus.store.parts import table_of
from webcensus.store.rows import Capture, Kind
from webcensus.store.schemas import SCHEMAS
from webcensus.store.sql import connect, define_judgements
from webcensus.web.outcomes import Outcome

A, B, C = (f"http://{name}.example" for name in "abc")
PUZZLE = "<title>Security check</title><p>Please complete the CAPTCHA to continue.<form><div class=g-recaptcha></form>"
LOGIN = "<title>Welcome</title><form><input name=room><input type=password></form>"
UNSIGNED = "<title>Chwileczkę</title>Sprawdzamy połączenie. Identyfikator {}"
ARTICLE = "<title>Essay</title>" + "Rivers carry silt to the sea. " * 40
NAMES = ("ash", "birch", "cedar", "elm")


def answer(url, body="", status=200, kind=Kind.CONTENT, **headers):
    capture = Capture(url, Outcome.OK, kind)
    headers = {"content_type": "text/html; charset=utf-8"} | headers
    capture.note_head(status, [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()])
    return read_content(capture, body.encode()) if capture.outcome is Outcome.OK else capture


@pytest.mark.parametrize(
    ("is_wall", "body", "status", "headers"),
    [
        (True, "", 202, {"x_amzn_waf_action": "challenge"}),
        (True, ARTICLE, 202, {"x_amzn_waf_action": "challenge"}),
        (True, "", 405, {"x_amzn_waf_action": "captcha"}),
        (True, "", 403, {"cf_mitigated": "challenge"}),
        (True, "", 404, {"cf_mitigated": "challenge"}),
        (True, "", 511, {}),
        (True, "<script>window._cf_chl_opt = {}</script>", 503, {}),
        (False, "Access denied", 403, {}),
        (True, "", 302, {"location": "/.well-known/sgcaptcha/?r=%2F"}),
        (True, PUZZLE, 200, {}),
        (True, "<title>Just a moment...</title>", 200, {}),
        (True, "<h1>Too Many Requests</h1>", 200, {}),
        (True, '<script id="anubis_challenge"></script>' + "Why am I seeing this? " * 40, 200, {}),
        (False, ARTICLE, 200, {"cf_ray": "1", "server": "cloudflare", "x_iinfo": "1"}),
        (False, ARTICLE + "Sites ask you to verify you are human.", 200, {}),
        (False, "<article>A CAPTCHA asks you to prove you are human.</article>", 200, {}),
        (False, "<script></script><code>window._cf_chl_opt</code> marks a challenge", 200, {}),
        (False, "<h1>Contact</h1><form><textarea></textarea>Please verify you are human</form>", 200, {}),
        (False, "<div id=app></div><script src=/app.js></script>", 200, {}),
        (False, "<h1>This domain is for sale</h1>", 200, {}),
        (False, LOGIN, 200, {}),
        (False, "", 302, {"location": "/blog/captcha"}),
    ],
)
def test_one_answer_shows_a_wall_by_its_signs(is_wall, body, status, headers):
    note_wall(capture := answer(A + "/", body, status, **headers), body.encode())
    assert (capture.outcome is Outcome.WALL) == is_wall
    assert not (is_wall and (capture.is_page or capture.links))


def pages(*origins):
    return [answer(f"{origin}/{name}", f"All about {name}") for origin in origins for name in NAMES]


def sent_to(target, *origins, status=302, names=NAMES):
    return [answer(f"{origin}/{name}", "", status, location=target) for origin in origins for name in names]


def alike(body, *origins):
    return [answer(f"{origin}/{name}", body.format(n)) for origin in origins for n, name in enumerate(NAMES)]


def reached(url, body):
    capture = answer(url, body)
    capture.hops = 1
    return [capture]


def seeds_sent_to(target, *origins):
    captures = sent_to(target, *origins, names=[""])
    for capture in captures:
        capture.depth = 0
    return captures


PORTAL = "http://gateway.example/start?from=x"
WALLS = {
    "a puzzle at the end of redirects": [pages(A), sent_to("/check", A) + reached(A + "/check", PUZZLE)],
    "and of two": [sent_to("/go", A) + sent_to("/check", A, names=["go"]) + reached(A + "/check", PUZZLE)],
    "one short page for all": [pages(A), alike(UNSIGNED, A)],
    "one that repeats the URL": [pages(A), [answer(f"{A}/{name}", f"Stop: {A}/{name}") for name in NAMES]],
    "and for another host's dead links": [
        [*pages(A), answer(B + "/ash", "", 404)],
        [*alike(UNSIGNED, A), answer(B + "/ash", UNSIGNED.format(9))],
    ],
    "an empty 202": [[answer(A + "/", "", 202)]],
    "a login for a former page": [pages(A), sent_to("http://gateway.example/login", A, names=["ash"])],
    "a way back": [pages(A), sent_to("/check?back=%2Fash", A, names=["ash"])],
    "a private address": [pages(A), sent_to("http://192.168.0.1/", A, names=["ash"])],
    "a portal for a moment": [pages(A), sent_to(PORTAL, A, names=NAMES[:2])],
    "a login for a seed": [seeds_sent_to(PORTAL, A) + reached(PORTAL, LOGIN)],
    "a portal that was never seen": [pages(A, B), sent_to(PORTAL, A, B, names=["ash"])],
    "a bare page for many seeds": [seeds_sent_to(PORTAL, A, B) + reached(PORTAL, UNSIGNED)],
    "a home page for three living sites": [pages(A, B, C), sent_to("http://gateway.example/", A, B, C)],
    "a refresh to a portal": [pages(A), alike(f'<meta http-equiv=refresh content="0; url={PORTAL}">', A)],
}
HONEST = {
    "a move for good": [pages(A, B), sent_to(C + "/news", A, B, status=301)],
    "a move that keeps its paths": [pages(A), [answer(f"{A}/{n}", "", 302, location=f"{B}/{n}") for n in NAMES]],
    "a move to a new home": [pages(A), sent_to(B + "/", A) + reached(B + "/", "Our new site")],
    "a merger into a full page": [pages(A, B), sent_to(C + "/about", A, B) + reached(C + "/about", ARTICLE)],
    "domains of one main site": [
        seeds_sent_to("http://main.example/", A, B, C) + reached("http://main.example/", "Hi")
    ],
    "one page lent to another site": [pages(A), sent_to(B + "/tree", A, names=["ash"])],
    "a closure": [pages(A), sent_to("/bye", A) + reached(A + "/bye", "This shop has closed.")],
    "a parked domain": [pages(A), alike("This domain is for sale", A)],
    "a soft 404": [pages(A), alike("Sorry, page not found", A)],
    "one shell for every path": [alike("<div id=app></div><script></script>", A) for _ in range(2)],
    "an account page": [sent_to("/login", A) + reached(A + "/login", LOGIN) for _ in range(2)],
    "an intranet": [seeds_sent_to("/login", A) + reached(A + "/login", LOGIN)],
    "an odd answer that outlasts good ones": [pages(A), [*alike(UNSIGNED, A), answer(A, ARTICLE), *alike(UNSIGNED, A)]],
}


@pytest.fixture(scope="module")
def walls_among():
    def find(rounds, days_apart=1, is_archive=False):
        numbers, start = count(), datetime(2020, 1, 1, tzinfo=UTC)
        for round_number, captures in enumerate(rounds, 1):
            for capture in captures:
                capture.name(str(number := next(numbers)), "run", None if is_archive else round_number)
                capture.fetched_at = start + timedelta(days=round_number * days_apart, seconds=number)
        connection.register("captures", table_of([each for part in rounds for each in part], SCHEMAS["captures"]))
        connection.execute("create or replace table landed as from captures")
        return {found for (found,) in connection.execute("from walls_among('landed')").fetchall()}

    with connect() as connection:
        define_judgements(connection)
        yield find


@pytest.mark.parametrize("is_archive", [False, True])
@pytest.mark.parametrize("name", WALLS)
def test_several_answers_show_a_wall(walls_among, name, is_archive):
    assert walls_among(WALLS[name], 400, is_archive) == {capture.capture_id for capture in WALLS[name][-1]}


@pytest.mark.parametrize("name", HONEST)
def test_a_look_alike_is_no_wall(walls_among, name):
    assert walls_among(HONEST[name]) == set()


@pytest.mark.parametrize(("body", "days_apart", "walls"), [(UNSIGNED, 1, 8), (UNSIGNED, 8, 0), (PUZZLE, 8, 8)])
def test_only_a_wall_without_a_sign_is_believed_after_a_week(walls_among, body, days_apart, walls):
    assert len(walls_among([pages(A), alike(body, A), alike(body, A)], days_apart)) == walls
