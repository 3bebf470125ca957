"""The steps from landed data to a report."""

import json
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

from webcensus.cli.terminal import step, tell
from webcensus.fields.answers import answer_fields
from webcensus.fields.definitions import read_fields
from webcensus.fields.report import unanswered_notes
from webcensus.inventory.platforms import Platforms
from webcensus.lists.site_file import read_site_file
from webcensus.report.page import write_report
from webcensus.search.index_folder import drop_index
from webcensus.search.indexing import INDEXED_TABLES, indexed
from webcensus.store.backfill import backfill
from webcensus.store.build import Build, built
from webcensus.store.census import Census
from webcensus.store.freshness import is_built, note_built
from webcensus.store.publish import copying, open_published, publish
from webcensus.warehouse.health_suite import measure_health
from webcensus.warehouse.part_suite import check_parts


def build_census(census: Census, skip: Collection[str] = ()) -> None:
    """The caller holds the census."""
    if is_built(census, skip):
        tell("Nothing has changed since the last build.")
    else:
        _build(census, skip)
        note_built(census, skip)
    for check in json.loads((census.report / "quality.json").read_bytes()):
        if not check["has_passed"]:
            tell(f"Warning: {check['finding']}")
    if census.fields_file.exists():
        with open_published(census) as warehouse:
            for note in unanswered_notes(warehouse):
                tell(f"Warning: {note}")


def _build(census: Census, skip: Collection[str]) -> None:
    with step("Checking the landed data"):
        if census.sites_file.exists():
            read_site_file(census.sites_file)  # here its faults get a plain message, as they would not in dbt
        Platforms(census.platforms_file)
        fields = read_fields(census.fields_file)
        census.save(census.options())
        check_parts(census)
        backfill(census)
        judge_health = measure_health(census)
    with step("Answering fields.csv") if fields else nullcontext():
        answer_fields(census, fields)
    with step("Building and testing the warehouse"), ThreadPoolExecutor(1) as thread:
        health = thread.submit(judge_health)  # the models often leave a core idle
        with built(census) as build:
            checks = health.result()
            _publish_with_the_index(census, build, has_index="search" not in skip)
            write_report(census, checks, build.docs_page(), with_atlas="atlas" not in skip)


def _publish_with_the_index(census: Census, build: Build, *, has_index: bool) -> None:
    with copying(census, build) as copy:
        if has_index:
            with indexed(census, build.work.database, build.stamp_of(*INDEXED_TABLES)):
                publish(census, build, copy())
        else:
            publish(census, build, copy())
            drop_index(census)  # the old one would go on showing pages that are gone or noindex
