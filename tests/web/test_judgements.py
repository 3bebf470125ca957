"""The rules that Python and SQL share, against the manual and against each other."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webcensus.store.sql import connect, define_judgements
from webcensus.web.outcomes import Outcome
from webcensus.web.url_keys import key_of, loose_key
from webcensus.web.verdicts import verdict_of


@pytest.fixture(scope="module")
def sql():
    with connect() as connection:
        define_judgements(connection)
        yield lambda expression, *values: connection.execute(f"select {expression}", values).fetchall()[0][0]


@pytest.mark.parametrize(
    ("outcome", "status", "verdict", "replaces"),
    [
        ("ok", 200, "alive", True),
        ("not_modified", 304, "alive", False),
        ("redirect", 301, "redirect", True),
        ("redirect_loop", 302, "dead", True),
        ("no_such_host", None, "dead", True),
        *(("error_status", status, "dead", True) for status in (404, 410)),
        *(("error_status", status, "blocked", False) for status in (401, 403, 429, 451)),
        ("robots_disallowed", None, "blocked", False),
        *(("error_status", status, "unknown", False) for status in (400, 500, 503)),
        *((outcome, None, "unknown", False) for outcome in ("timeout", "refused", "tls_failure")),
    ],
)
def test_an_answer_has_one_verdict(sql, outcome, status, verdict, replaces):
    assert verdict_of(Outcome(outcome), status) == sql("verdict_of($1, $2::int)", outcome, status) == verdict
    assert sql("replaces_page($1, $2, 'text/html')", verdict, outcome) is replaces


def test_a_denied_name_is_dead_only_if_the_run_was_online(sql):
    assert sql("verdict_of('no_such_host', null, is_online := false)") == "unknown"


@pytest.mark.parametrize(
    ("url", "loose", "bray"),
    [
        ("https://www.a.example./x/", "a.example/x", "https://www.a.example/x"),
        ("http://www.example/", "www.example", "http://www.example"),
        ("http://a.example:8080/x//?q=/", "a.example:8080/x?q=/", "http://a.example:8080/x?q=/"),
        ("gopher://a.example:70/1x", "gopher://a.example:70/1x", "gopher://a.example/1x"),
        ("http://a.example/www.b.example./", "a.example/www.b.example.", "http://a.example/www.b.example."),
    ],
)
def test_keys_fold_what_they_say(sql, url, loose, bray):
    assert (loose_key(url), sql("loose_key(?)", url), sql("bray_key(?)", url)) == (loose, loose, bray)


@given(
    st.sampled_from(["http://", "https://", "ftp://"]),
    st.lists(st.sampled_from(["www.", "a", ".", "/", "?", ":81", "[::1]", ";jsessionid=1"]), max_size=8),
)
def test_python_and_sql_give_the_same_loose_key(sql, scheme, pieces):
    url = scheme + "".join(pieces)
    assert loose_key(url) == sql("loose_key(?)", key_of(url))
