import json
import shutil
from pathlib import Path

from tests.support.commands import ROOT, run
from tests.support.forking import PYTHON


def test_plain_dbt_builds_and_documents_and_its_tests_catch_a_spoilt_model(cases_census, tmp_path):
    project = Path(
        shutil.copytree(ROOT / "warehouse", tmp_path / "warehouse", ignore=shutil.ignore_patterns("target", "dev.*"))
    )
    dbt = [*PYTHON, "-c", "from dbt.cli.main import cli; cli()"]  # all that the program `dbt` does
    more = {"cwd": project, "env": {"WEBCENSUS_CENSUS": str(cases_census)}}
    assert "unit_test" in run([*dbt, "build"], **more).stdout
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
