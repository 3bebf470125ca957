from datetime import UTC, datetime

import duckdb
import pytest

from webcensus.errors import Refused
from webcensus.store.census import ENVIRONMENT_VARIABLE, Census
from webcensus.store.options import BuildOptions, Options
from webcensus.warehouse.lookups import period_of
from webcensus.web.replay import replay_url


def test_they_stay_with_the_census_until_they_are_taken_back():
    given = {"period": "Month", "title": " Our\nweb ", "replay": "https://archive.example/web"}
    kept = Options().updated(BuildOptions.given(given)).updated(BuildOptions())
    assert (kept.period, kept.title, kept.replay) == ("month", "Our web", "https://archive.example/web/")
    assert kept.updated(BuildOptions.given({"period": "year", "title": "", "replay": ""})) == Options()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("period", "week"),
        ("title", "x" * 201),
        ("title", "\x1b[2J"),
        ("replay", "javascript:alert(1)//"),
        ("replay", "localhost:8080"),
        ("replay", "http://archive.example/?url="),
    ],
)
def test_a_wrong_value_is_refused_by_name(name, value):
    with pytest.raises(Refused, match=f"--{name} takes"):
        BuildOptions.given({name: value})


@pytest.mark.parametrize(("period", "name"), [("year", "2008"), ("quarter", "2008-Q2"), ("month", "2008-04")])
def test_the_name_of_a_period(period, name, tmp_path, monkeypatch):
    monkeypatch.setenv(ENVIRONMENT_VARIABLE, str(tmp_path))
    Census().save(Options(period=period))
    assert duckdb.sql(f"select {period_of()} from (select timestamp '2008-04-30' as moment)").fetchall() == [(name,)]


def test_a_replay_link_is_the_prefix_the_time_and_the_url():
    moment = datetime(2008, 4, 30, 20, 48, 5, tzinfo=UTC)
    link = replay_url("http://localhost:8080/old/", "http://a.example/?b=1", moment)
    assert link == "http://localhost:8080/old/20080430204805/http://a.example/?b=1"
    assert replay_url(None, "http://a.example/", moment) is None
