"""Two rounds on the model web, set beside its truth."""

import math
import shutil
from collections import Counter
from dataclasses import replace

from duckdb import DuckDBPyConnection

from webcensus.cli.demo.documents import measured_documents
from webcensus.cli.demo.estimates import gather_estimates, show_estimates
from webcensus.cli.demo.fields import measured_fields
from webcensus.cli.demo.habits import measured_habits
from webcensus.cli.demo.inventory import measured_findings, measured_inventory
from webcensus.cli.demo.languages import show_languages
from webcensus.cli.demo.resources import measured_resources
from webcensus.cli.demo.rot import gather_rot, show_rot
from webcensus.cli.demo.subjects import show_subjects
from webcensus.cli.steps.spider import run_spider
from webcensus.cli.steps.warehouse import build_census
from webcensus.cli.terminal import show, show_paths, show_table
from webcensus.crawl.job import CrawlJob
from webcensus.crawl.options import CrawlOptions
from webcensus.demo.decay import DecayedWorld
from webcensus.demo.fields import FIELDS_CSV
from webcensus.demo.server import serving
from webcensus.demo.survey import survey
from webcensus.demo.truth import page_changes, statistics
from webcensus.demo.world import World
from webcensus.errors import Failed, Refused
from webcensus.formatting import figure
from webcensus.spiders.census import CensusSpider
from webcensus.spiders.refresh import RefreshSpider
from webcensus.store.census import Census
from webcensus.store.publish import open_published
from webcensus.store.rows import Seed, SeedSource
from webcensus.store.sql import records

_OPTIONS = CrawlOptions(assets=True, delay=0, allow_network=("127.0.0.0/8",))


def demonstrate(world: World, census: Census) -> bool:
    """Whether every measure equals the truth."""
    aged = replace(world, age=1)
    _clear(census)
    first = survey(world)
    second = survey(aged, first)
    with serving(world) as server:
        seeds = [Seed(url, SeedSource.LIST) for url in world.seeds()]
        for spider, kind, server.world in ((CensusSpider, "crawl", world), (RefreshSpider, "refresh", aged)):
            census.names_file.write_text(server.names())
            if run_spider(spider, CrawlJob(kind, census, _OPTIONS, new_seeds=seeds), then=lambda _: None):
                raise Failed("The demo did not finish.")
        # A walk has no true answer on an endless web. No link joins the plain sites to the others.
        plain = replace(world, has_habits=False)
        truths = gather_estimates(census, server, survey(replace(plain, age=1), survey(plain)))
    gather_rot(census, decayed := DecayedWorld(world.seed, world.size, prefix="old-"))
    census.fields_file.write_text(FIELDS_CSV)
    with census.held_for("demo"):
        build_census(census)
    truth = statistics(second, server.address_of)
    with open_published(census) as warehouse:
        figures = list(records(warehouse, "from statistics order by position"))
        changes = _measured_changes(warehouse, page_changes(first, second))
        habits = measured_habits(warehouse, second, server.log)
        fields = measured_fields(warehouse, second)
        inventory = [*measured_inventory(warehouse, second), *measured_findings(warehouse, second)]
        resources = measured_resources(warehouse, second)
        documents = measured_documents(warehouse, second)
    measured = [
        *((row["label"], row["unit"], row["value"], truth[row["name"]]) for row in figures if row["name"] in truth),
        *resources,
        *documents,
        *fields,
        *inventory,
        *changes,
    ]
    rows = [_compared(*row) for row in (measured[0], *habits, *measured[1:])]
    show_table([("Measure", "Census", "Truth", ""), *rows])
    wrong = sum(bool(row[3]) for row in rows)
    show(f"\n{len(rows) - wrong} of {len(rows)} measures equal the truth.")
    show(
        f"{len(figures) - len(truth)} more, such as known URLs, have no true value: "
        "they grow with how far a crawl goes into a trap.\n"
        "Change goes by the main text. Pages that have only gained a link could be read either way, and are left out."
    )
    show_subjects(census, world)
    show_languages(census, second)
    show_estimates(census, truths)
    show_rot(census, decayed)
    show_paths(census.shown)
    return not wrong


def _clear(census: Census) -> None:
    if census.exists and not census.demo_mark.exists():
        raise Refused(f"{census.shown} holds a real census. Give the demo another folder with --census.")
    if census.sites_file.exists():
        raise Refused(f"{census.shown} holds a sites.csv. Give the demo another folder with --census.")
    if census.fields_file.exists() and census.fields_file.read_bytes() != FIELDS_CSV.encode():
        raise Refused(f"{census.shown} holds a fields.csv of yours. Give the demo another folder with --census.")
    with census.held_for("demo"):
        census.demo_mark.touch()
        shutil.rmtree(census.raw, ignore_errors=True)


def _measured_changes(warehouse: DuckDBPyConnection, truth: dict[str, str]) -> list[tuple[str, str, int, int]]:
    revisits = warehouse.execute(
        "select url, if(change = 'changed' and not is_content_changed, 'unchanged', change) from revisits"
    ).fetchall()
    found, true = Counter(change for url, change in revisits if truth.get(url) != "relinked"), Counter(truth.values())
    return [
        (f"Second round: pages {name}", "count", found[name], true[name])
        for name in ("unchanged", "changed", "gone", "unknown", "new")
    ]


def _compared(label: str, unit: str, value: float | None, true: float | None) -> tuple[str, ...]:
    return label, figure(value, unit), figure(true, unit), "" if _is_same(value, true) else "DIFFERS"


def _is_same(value: float | None, true: float | None) -> bool:
    return value is true if value is None or true is None else math.isclose(value, true, rel_tol=1e-9)
