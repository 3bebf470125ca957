import json
import shutil
from pathlib import Path

import duckdb

from tests.support.commands import ROOT, query, run
from tests.support.forking import PYTHON


def test_plain_dbt_builds_the_same_tables_and_its_tests_catch_a_spoilt_model(cases_census, tmp_path):
    project = Path(
        shutil.copytree(ROOT / "warehouse", tmp_path / "warehouse", ignore=shutil.ignore_patterns("target", "dev.*"))
    )
    dbt = [*PYTHON, "-c", "from dbt.cli.main import cli; cli()"]  # all that the program `dbt` does
    more = {"cwd": project, "env": {"WEBCENSUS_CENSUS": str(cases_census)}}
    assert "unit_test" in run([*dbt, "build"], **more).stdout
    with duckdb.connect(str(project / "dev.duckdb"), read_only=True) as plain:
        for (table,) in plain.execute("show tables").fetchall():
            theirs = plain.sql(f"from {table} order by all")
            columns = ", ".join(f'"{name}"' for name in theirs.columns)
            assert repr(query(cases_census, f"select {columns} from {table} order by all")) == repr(
                theirs.fetchall()
            ), table
    run([*dbt, "docs", "generate", "--no-compile"], **more)
    assert "model.webcensus.pages" in json.loads((project / "target/catalog.json").read_text())["nodes"]

    for model, old, new in (
        ("page_images", "is_in_scope", "links > 0"),
        ("site_links", "    links", "    links::text as links"),
    ):
        [path] = project.glob(f"models/marts/*/{model}.sql")
        path.write_text(path.read_text().replace(old, new))
    printed = run([*dbt, "build", "--select", "page_images", "site_links"], status=1, **more).stdout
    assert "Failure in test adds_up_page_images" in printed
    assert "data type mismatch" in printed
