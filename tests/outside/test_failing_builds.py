"""Whatever ends a build, readers find a whole warehouse, index and report. So do readers who cannot write."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.archives import page
from tests.support.commands import ROOT, program, query, run, until, webcensus
from tests.support.failing_build import STEPS
from tests.support.forking import PYTHON
from tests.support.serving import served
from webcensus.search.index_folder import current_folder, searcher_of
from webcensus.store.census import Census
from webcensus.store.freshness import is_built

AFTER_PUBLISHING = ("make_current", "write_text", "note_built")


@pytest.fixture(scope="module", autouse=True)
def _real_interpreters():
    """Forks will do here, and cost a tenth."""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """`census` was built with one page and now holds two, and `whole` is built with both."""
    folder = tmp_path_factory.mktemp("failing")
    for name, more in ("old", []), ("new", ["--no-build"]):
        (folder / f"{name}.warc").write_bytes(page(f"http://a.example/{name}", f"<title>{name}</title>"))
        webcensus("import", f"{name}.warc", *more, cwd=folder)
    webcensus("build", "--census", shutil.copytree(folder / "census", folder / "whole"))
    return folder


@pytest.fixture
def census(folder, tmp_path):
    return shutil.copytree(folder / "census", tmp_path / "census")


# A kill during dbt has a test of its own.
@pytest.mark.parametrize(
    ("step", "fault"), [(s, fault) for s in STEPS for fault in ("kill", "full") if (s, fault) != ("run_dbt", "kill")]
)
def test_a_kill_or_a_full_disk_in_any_step_leaves_a_whole_warehouse(folder, census, step, fault):
    status = -signal.SIGXFSZ if fault == "kill" else 1
    run([*PYTHON, "-m", "tests.support.failing_build", census, step, fault], status, cwd=ROOT)
    if step in AFTER_PUBLISHING:
        for sql in "show tables", "from pages order by url":
            assert query(census, sql) == query(folder / "whole", sql)
    else:
        assert (census / "census.duckdb").read_bytes() == (folder / "census/census.duckdb").read_bytes()
    assert searcher_of(current_folder(Census(census))).num_docs == 1 + (step in AFTER_PUBLISHING[1:])
    assert (census / "report/index.html").read_text().rstrip().endswith("</html>")
    assert not is_built(Census(census), ())


def has_a_process_in(folder):
    for number in filter(str.isdigit, os.listdir("/proc")):  # noqa: PTH208
        with suppress(OSError):  # it has just ended
            if Path("/proc", number, "cwd").readlink().is_relative_to(folder):
                return True
    return False


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_dbt_ends_with_its_build_and_the_next_build_passes(folder, census, number):
    (census / "models").mkdir()
    (census / "models/endless.sql").write_text(
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"
    )
    with subprocess.Popen([sys.executable, "-m", "webcensus", "build", "--census", census]) as build:
        try:
            until(lambda: has_a_process_in(census))
        finally:
            build.send_signal(number)
    until(lambda: not has_a_process_in(census))
    assert (census / "census.duckdb").read_bytes() == (folder / "census/census.duckdb").read_bytes()
    shutil.rmtree(census / "models")
    webcensus("build", "--census", census)
    assert query(census, "select count(*) from pages") == [(2,)]


def test_another_users_census_can_be_searched_and_served(census):
    for path in census, *census.rglob("*"):
        os.chown(path, 65534, 65534)
    plain_user = [program("setpriv", "util-linux"), "--bounding-set=-all", "--inh-caps=-all", sys.executable]
    run([*plain_user, "-c", "import os, sys; sys.exit(os.access(sys.argv[1], os.W_OK))", census])
    found = run([*plain_user, "-m", "webcensus", "search", "old", "--json", "--census", census]).stdout
    assert json.loads(found)["url"] == "http://a.example/old"
    assert "holds no crawl" in run([*plain_user, "-m", "webcensus", "status", "--census", census]).stdout
    with served(census, program=[*plain_user, "-m", "webcensus"]) as server:
        for path in "/search?q=old", "/sites", "/site?name=a.example", "/report/":
            assert server.ask(path)[0] == 200
