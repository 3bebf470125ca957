import os
import shutil
import subprocess
import time

import pytest

from tests.support.bulk_census import land_census
from tests.support.commands import WEBCENSUS, query, webcensus
from webcensus.store.census import Census

PAGES, SITES = 5000, 300
LINKS_A_PAGE = 150  # much that can spill, beside little text


@pytest.fixture(scope="module")
def roomy(tmp_path_factory):
    land_census(census := Census(tmp_path_factory.mktemp("roomy")), PAGES, SITES, LINKS_A_PAGE)
    webcensus("build", "--census", census.path, "--skip", "search,atlas")
    return census.path


def test_the_bulk_census_is_what_it_claims(roomy):
    [(pages, links)] = query(roomy, "select count(*), sum(links) from pages")
    assert PAGES <= pages <= 1.02 * PAGES
    assert links == LINKS_A_PAGE * pages
    assert query(roomy, "select count(*) from sites where is_in_scope") == [(SITES,)]
    assert query(roomy, "select arg_max(reason, count) from unread_urls") == [("site_cap",)]


def test_a_build_short_of_memory_spills_into_the_census_and_gives_the_same_tables(roomy, tmp_path):
    cramped = shutil.copytree(roomy, tmp_path / "cramped", ignore=shutil.ignore_patterns(".cache", "census.duckdb"))
    command, has_spilt = [*WEBCENSUS, "build", "--census", cramped, "--skip", "search,atlas"], False
    with subprocess.Popen(command, env=os.environ | {"WEBCENSUS_MEMORY": "100MB", "WEBCENSUS_THREADS": "1"}) as build:
        while build.poll() is None:
            has_spilt |= any(folder.endswith("census.duckdb.tmp") for folder, _, _ in os.walk(cramped / ".cache"))
            time.sleep(0.2)
    assert (build.returncode, has_spilt) == (0, True)
    for (table,) in query(roomy, "show tables"):
        digest = f"select count(*), sum(hash(each_row)) from {table} as each_row"
        assert query(cramped, digest) == query(roomy, digest), table
