import pytest

from webcensus.fields import answers
from webcensus.fields.answers import answer_fields, kept_answers
from webcensus.fields.definitions import Field
from webcensus.fields.worker import Body, Worker
from webcensus.pipelines.contents import read_content
from webcensus.store.census import Census
from webcensus.store.options import Options
from webcensus.store.rows import Capture
from webcensus.store.runs import Run
from webcensus.web.outcomes import Outcome

BOLD, ITALIC = Field("bold", "css", "b"), Field("italic", "regex", "<i>(.)")
ENDLESS = "//*[count(" * 12 + "//*" + ") > 0]" * 12


@pytest.fixture
def census(tmp_path):
    (census := Census(tmp_path)).save(Options())
    census.cache.mkdir()
    return census


def land(census, *bodies):
    run = Run(census, "crawl", 1, {})
    for body in bodies:
        run.add(read_content(Capture("http://a.example/", Outcome.OK, media_type="text/html"), body.encode()))
    run.end("finished")


def values(census, field):
    rows = [row for batch in kept_answers(census, [field]) for row in batch.to_pylist()]
    return sorted(str(row["value"]) if row["is_answered"] else "unanswered" for row in rows)


def test_only_what_is_new_is_asked_and_what_is_no_longer_wanted_goes(census, monkeypatch):
    asked, ask = [], Worker.ask
    monkeypatch.setattr(Worker, "ask", lambda *call: asked.append((call[1].body, len(call[2]))) or ask(*call))
    land(census, "<b>1</b><b>1</b><i>2", "none")
    answer_fields(census, [BOLD])
    assert (values(census, BOLD), len(asked)) == (["1", "None"], 2)
    answer_fields(census, [Field("renamed", "css", "b")])
    assert len(asked) == 2
    land(census, "<b>3")
    answer_fields(census, [BOLD, ITALIC])
    assert sorted(asked[2:]) == [(b"<b>1</b><b>1</b><i>2", 1), (b"<b>3", 2), (b"none", 1)]
    assert (values(census, BOLD), values(census, ITALIC)) == (["1", "3", "None"], ["2", "None", "None"])
    for file in census.cache.glob("fields/*/*"):
        file.write_bytes(b"damaged")
    answer_fields(census, [BOLD])
    assert (values(census, BOLD), len(list(census.cache.glob("fields/*")))) == (["1", "3", "None"], 1)
    answer_fields(census, [])
    assert list(census.cache.glob("fields/*")) == []


def test_a_pattern_without_end_is_given_up(census, monkeypatch):
    monkeypatch.setattr(answers, "_SECONDS", 0.5)
    land(census, *(f"<b>{number}</b>" + "<p>" * 50 for number in range(1000)))
    answer_fields(census, [endless := Field("endless", "xpath", ENDLESS)])
    assert values(census, endless) == ["unanswered"] * 1000


def test_one_page_and_pattern_cost_only_themselves(capfd):
    worker = Worker()
    page = Body(
        ("<div>" * 200 + "word " * 4000 + "".join(f"<b>{n}</b>" for n in range(150))).encode(), "text/html", "utf-8"
    )
    patterns = [("css", "i" + " div" * 40), ("css", "b"), ("xpath", ENDLESS), ("css", "body"), ("regex", "(w+o*)*rd!")]
    nested, bold, endless, body, regex = worker.ask(page, patterns)
    worker.close()
    assert not nested.values
    assert endless.values is None
    assert (bold.values, bold.is_cut) == (list(map(str, range(100))), True)
    assert (body.values, body.is_cut) == (["word " * 200], True)
    assert regex.values == []
    assert capfd.readouterr().err == ""
