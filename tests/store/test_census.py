import json

import pytest

from tests.support.commands import captures
from webcensus.crawl.options import CrawlOptions
from webcensus.errors import Refused
from webcensus.store.census import Census
from webcensus.store.history import history_of
from webcensus.store.options import Options
from webcensus.store.rows import Capture
from webcensus.store.runs import Run
from webcensus.store.sql import connect
from webcensus.web.outcomes import Outcome


def test_a_writer_merges_its_small_parts_and_loses_no_row(tmp_path):
    census = Census(tmp_path)
    census.save(Options())
    run = Run(census, "crawl", 1, {})
    for number in range(100):
        run.add(Capture(f"http://a.example/{number}", Outcome.OK))
        run.flush()
        assert len(census.parts("captures")) <= 33
    run.end("finished", 0)
    assert [row["url"] for row in captures(tmp_path)] == [f"http://a.example/{number}" for number in range(100)]
    assert len(census.parts("captures")) == 2


def test_options_persist_and_only_given_ones_change(tmp_path):
    census = Census(tmp_path)
    census.save(
        Options().updated(CrawlOptions.given({"delay": "2.5", "within": [".GOV.uk"], "allow_network": "10.1.2.3/16"}))
    )
    options = census.options().updated(CrawlOptions(timeout=5))
    expected = Options(scope="web", within=("gov.uk",), delay=2.5, timeout=5, allow_network=("10.1.0.0/16",))
    assert options.model_dump(include=set(Options.model_fields)) == expected.model_dump()
    assert options.updated(CrawlOptions(scope="host")).within == ()


@pytest.mark.parametrize(
    "given",
    [
        {"delay": "-1"},
        {"delay": "nan"},
        {"max_depth": "1.5"},
        {"scope": "all"},
        {"contact": "me\r\nX-Evil: 1"},
        {"allow_network": "everything"},
        {"obey_robots": "no"},
    ],
)
def test_a_wrong_option_is_refused_by_name(given):
    with pytest.raises(Refused, match="--" + next(iter(given)).replace("_", "-")):
        CrawlOptions.given(given)


@pytest.mark.parametrize(("content", "message"), [(json.dumps({"format": 3}), "Upgrade webcensus"), ("{", "damaged")])
def test_a_newer_or_damaged_census_is_refused(tmp_path, content, message):
    (tmp_path / "census.json").write_text(content)
    with pytest.raises(Refused, match=message), Census(tmp_path).held_for("build"):
        pass


def test_what_a_killed_command_spilt_is_removed_once_nobody_reads(tmp_path):
    census = Census(tmp_path)
    census.save(Options())
    (spill := census.cache / "spill-1").mkdir(parents=True)
    (spill / "block").touch()
    with history_of(census), census.held_for("crawl"):
        assert spill.exists()
    with census.held_for("crawl"):
        assert not spill.exists()


def test_a_folder_of_other_things_is_left_alone(tmp_path):
    (tmp_path / "thesis.tex").touch()
    with pytest.raises(Refused, match="other files"), Census(tmp_path).held_for("crawl"):
        pass
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.tex"]


def test_a_reader_can_spill_though_the_cache_was_deleted(tmp_path):
    with connect(memory_limit="40MB", threads="1", temp_directory=str(Census(tmp_path).cache / "spill")) as connection:
        connection.execute("create table big as select md5(range::varchar) from range(2000000)")
        assert connection.execute("from duckdb_temporary_files()").fetchall()
