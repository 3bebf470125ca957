"""One model gives a command its flags, its help, its spider's arguments and what stays with the census."""

import json
import sys

import pytest
from click.testing import CliRunner

from tests.support.commands import run
from webcensus.cli.app import app
from webcensus.cli.command import command_of
from webcensus.crawl.options import CrawlOptions
from webcensus.errors import Refused
from webcensus.options import Mark, Texts, option
from webcensus.spiders.census import CensusSpider
from webcensus.spiders.chase import ChaseSpider
from webcensus.spiders.refresh import RefreshSpider
from webcensus.spiders.rot import RotSpider
from webcensus.spiders.walk import WalkSpider
from webcensus.store.census import Census
from webcensus.store.options import BuildOptions

FORMAT_1 = {
    "scope": "web", "within": ["gov.uk"], "max_pages_per_site": 7, "max_depth": 3, "delay": 2.0, "timeout": 5.0,
    "contact": "ann@a.example", "allow_network": ["10.0.0.0/8"], "site_rule": "1996", "warc": True, "name": "ours",
}  # fmt: skip
KEPT = FORMAT_1 | {"exclude": [], "follow": [], "ignore_param": [], "documents": True}
KEPT |= {"period": "year", "title": None, "replay": None, "assets": False, "render": "none"}


class WithOneMore(CrawlOptions):
    avoid: Texts = option((), "WORD", "Leave these alone.", Mark.LASTING)
    patience: float = option(2.5, "SECONDS", "How long to wait.", least=0)


@pytest.fixture
def census(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WEBCENSUS_CENSUS", str(tmp_path))
    (tmp_path / "census.json").write_text(json.dumps({"format": 1, "options": FORMAT_1}))
    return Census()


def stored(census):
    return json.loads(census.manifest.read_text())["options"]


def test_one_declaration_gives_a_repeatable_flag_that_stays_with_the_census(census):
    def keep(options: WithOneMore):
        census.save(census.options().updated(options))

    command = command_of("keep", keep)
    shown = " ".join(CliRunner().invoke(command, "--help").output.split())
    assert "--avoid WORD Leave these alone. Repeatable. --patience SECONDS How long to wait. Default: 2.5." in shown
    CliRunner().invoke(command, "--avoid a --avoid b,c --patience 1 --no-warc --max-pages 4", catch_exceptions=False)
    census.save(census.options().updated(BuildOptions(site_rule="host")))  # which knows nothing of --avoid
    assert stored(census) == KEPT | {"avoid": ["a", "b,c"], "warc": False, "site_rule": "host"}
    later = WithOneMore().over(census.options())
    assert (later.avoid, later.patience) == (("a", "b,c"), 2.5)


def test_a_refresh_keeps_to_the_options_of_the_crawl_and_records_them(census):
    job = RefreshSpider.job_from(max_pages="9", contact="")
    assert json.loads(json.dumps(job.recorded_options())) == KEPT | {"max_pages": 9, "contact": None}


def test_a_walk_and_a_live_search_take_the_pace_of_the_census_but_not_its_scope(census):
    walk, search = WalkSpider.job_from(steps=5).options, ChaseSpider.job_from(query="owl").options
    assert (walk.delay, walk.scope, walk.within) == (2, "site", ())
    assert (search.delay, search.scope, search.within) == (2, "web", ())  # since the census has a contact


@pytest.mark.parametrize(
    ("spider", "name"),
    [
        (CensusSpider, "site_rule"),
        (CensusSpider, "per_year"),
        (RefreshSpider, "scope"),
        (RotSpider, "max_depth"),
        (WalkSpider, "warc"),
        (ChaseSpider, "steps"),
    ],
)
def test_the_option_of_another_command_is_refused_by_name(census, spider, name):
    with pytest.raises(Refused, match=f"no option --{name.replace('_', '-')} "):
        spider.job_from(**{name: "1"})


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("crawl --workers 65", "--workers takes a whole number from 1 to 64, not '65'."),
        ("crawl --timeout inf", "--timeout takes seconds from 0.01 up, not 'inf'."),
        (
            "crawl --within gov.uk,a.example/x",
            "--within takes the end of a host name, such as gov.uk, not 'a.example/x'.",
        ),
        ("crawl --scope \udcff", "--scope takes site, host, prefix or web, not '\udcff'."),
        ("crawl --name a:b", "--name takes up to 64 letters, digits, dots and dashes, not 'a:b'."),
        ("build --skip report", "--skip takes search, atlas or both, not 'report'."),
        ("export --format gexf --to x --site a.example", "--format gexf does not take --site."),
        ("search owl --within gov.uk", "--within goes with --live."),
    ],
)
def test_a_wrong_value_is_refused_with_what_the_option_takes(census, command, message):
    with pytest.raises(Refused) as refusal:
        CliRunner().invoke(app, command, catch_exceptions=False)
    assert str(refusal.value) == message


def test_each_list_of_seeds_is_read_by_the_first_column_that_fits_it(census, tmp_path):
    (tmp_path / "moves.csv").write_text("old,new\nhttp://a.example/,http://b.example/\n")
    (tmp_path / "caf\udce9.csv").write_text("from,to\nhttp://c.example/,http://d.example/\n")  # a name in Latin-1
    seeds = ["moves.csv", "caf\udce9.csv"]
    job = CensusSpider.job_from(seeds=seeds, column=["new", "from"])
    assert [seed.url for seed in job.new_seeds] == ["http://b.example/", "http://c.example/"]
    with pytest.raises(Refused, match="No file was read by --column 'old'"):
        CensusSpider.job_from(seeds="moves.csv", column=["new", "old"])
    with pytest.raises(Refused, match=r"has no column .nwe."):
        CensusSpider.job_from(seeds="moves.csv", column="nwe")


@pytest.mark.parametrize(
    ("name", "texts", "joined"),
    [
        ("column", ["home page", "b"], ["home page", "b"]),
        ("seed", ["a.example b.example", "c.example"], ["a.example", "b.example", "c.example"]),
        ("ignore_param", ["a,b", "c"], ["a", "b", "c"]),
        ("delay", ["1", "2"], "2"),
    ],
)
def test_a_repeated_spider_argument_keeps_all_values_of_a_repeatable_option(name, texts, joined):
    assert CrawlOptions.joined(name, texts) == joined


def test_the_list_of_commands_loads_no_heavy_library():
    loaded = run([sys.executable, "-X", "importtime", "-m", "webcensus", "--help"]).stderr.split()
    assert "click" in loaded
    assert {"pydantic", "scrapy", "duckdb", "pyarrow"}.isdisjoint(loaded)


def test_a_check_that_makes_the_census_leaves_its_options_out_of_it(tmp_path):
    (tmp_path / "old.txt").write_text("http://a.example/\n")
    job = RotSpider.job_from(census=tmp_path / "new", file=tmp_path / "old.txt", delay=0, allow_network="10.0.0.0/8")
    with job.census.held_for("rot"):
        job.join_the_census()
    assert (stored(job.census)["delay"], stored(job.census)["allow_network"]) == (1, [])
