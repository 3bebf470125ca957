"""Checks that install from the package index, each into an environment of its own."""

import shutil
import sys

import pytest

from tests.support.commands import ROOT, environment_with, query, run


def test_a_wheel_and_an_install_from_git_each_run_the_demo_outside_the_checkout(tmp_path):
    run(["git", "clone", "--quiet", ROOT, tmp_path / "clone"])
    run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", tmp_path, tmp_path / "clone"])
    shutil.rmtree(tmp_path / "clone")
    programs = environment_with(tmp_path / "venv", "-c", ROOT / "constraints.txt", *tmp_path.glob("*.whl"))
    for name in ("wheel", "git"):
        if name == "git":
            run([programs / "pip", "install", "--quiet", "--force-reinstall", "--no-deps", f"git+file://{ROOT}"])
        (tmp_path / name).mkdir()
        assert "equal the truth" in run([programs / "webcensus", "demo", "--sites", 15], cwd=tmp_path / name).stdout
        assert (tmp_path / name / "census/report/index.html").exists()


THROUGH_DUCKDB = """
import duckdb, sys
assert duckdb.__version__.startswith("1.2.")
connection = duckdb.connect(sys.argv[1], read_only=True)
for table in sys.argv[2:]:
    print(len(connection.execute(f"from {table}").fetchall()))
"""
THROUGH_HARLEQUIN = """
import sys
from harlequin_duckdb import DuckDbAdapter
connection = DuckDbAdapter([sys.argv[1]], read_only=True, no_init=True).connect()
for table in sys.argv[2:]:
    print(len(connection.execute(f"from {table}").fetchall() or []))
"""


@pytest.mark.parametrize(
    ("client", "script"),
    [("duckdb==1.2.*", THROUGH_DUCKDB), ("harlequin", THROUGH_HARLEQUIN)],
    ids=["1.2", "harlequin"],
)
def test_the_file_alone_answers_on_every_table(model_census, tmp_path, client, script):
    alone = shutil.copy(model_census / "census.duckdb", tmp_path)
    tables = [name for (name,) in query(model_census, "show tables")]
    counts = run([environment_with(tmp_path / "venv", client) / "python", "-c", script, alone, *tables]).stdout
    assert list(map(int, counts.split())) == [
        query(model_census, f"select count(*) from {name}")[0][0] for name in tables
    ]
