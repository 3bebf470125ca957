"""Run the dbt project on a census, in a folder of its own."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

from webcensus.errors import Failed
from webcensus.store.census import ENVIRONMENT_VARIABLE, Census
from webcensus.store.files import work_folder
from webcensus.store.sql import THREADS

OURS = Path(str(files("webcensus.warehouse")))
PUBLISHED_VARIABLE = "WEBCENSUS_PUBLISHED"
_PROJECT = ("dbt_project.yml", "profiles.yml", "macros", "models", "seeds", "tests")


@dataclass(frozen=True)
class Build:
    folder: Path

    @property
    def database(self) -> Path:
        return self.folder / "census.duckdb"

    def descriptions(self) -> dict[str, tuple[str, dict[str, str]]]:
        """For each published table, what it holds and what each column does."""
        return {
            node["alias"]: (
                node["description"],
                {name: c["description"] for name, c in node["columns"].items()},
            )
            for node in self._published
        }

    def views(self) -> dict[str, str]:
        """The query of each model that reads only published tables, and is too large to store again."""
        marked = (node for node in self._published if node["config"]["meta"].get("is_published_as_view"))
        return {node["alias"]: node["compiled_code"] for node in marked}

    @cached_property
    def _published(self) -> list[dict[str, Any]]:
        nodes = json.loads((self.folder / "target/manifest.json").read_bytes())["nodes"].values()
        return [node for node in nodes if node["resource_type"] == "model" and node["schema"] == "main"]

    def docs_page(self) -> str:
        page = (self.folder / "target/static_index.html").read_text(encoding="utf-8")
        # dbt's icons and favicon ask the browser for their template's own text as a URL, which fails in a local file.
        page = page.replace('<use xlink:href="{{', '<use ng-attr-href="{{')
        page = re.sub(r"\$\{require\('\./assets/favicons/[^}]*\}", "data:,", page)
        return page.replace(json.dumps(str(self.folder))[1:-1], "warehouse")


@contextmanager
def built(census: Census) -> Iterator[Build]:
    """A built and tested warehouse, which is removed afterwards. The caller holds the census."""
    with work_folder(census.cache, "build") as folder:
        assemble(census, folder)
        if failures := run_dbt(census, folder):
            raise Failed(
                f"The build failed, and nothing was published.\n{failures}\nSee {census.shown / 'logs/dbt.log'}."
            )
        yield Build(folder)


def assemble(census: Census, folder: Path) -> None:
    for name in _PROJECT:
        if (OURS / name).is_dir():
            _copy_tree(OURS / name, folder / name)
        else:
            shutil.copyfile(OURS / name, folder / name)
    if census.models.is_dir():
        _copy_tree(census.models, folder / "models/own")


def _copy_tree(source: Path, target: Path) -> None:
    """Without permissions: a read-only installation must give a copy that can be removed."""
    for path in source.rglob("[!.]*"):
        if path.is_file() and path.suffix != ".pyc":
            copy = target / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def run_dbt(
    census: Census, folder: Path, selected: Sequence[str] = (), *, log: str = "dbt.log", reads_published: bool = False
) -> str:
    """Builds the selected models, or all and their docs. Returns what went wrong, if anything did."""
    # The user's own DBT_ variables belong to other projects. A relative path keeps the census's name,
    # whatever it holds, out of the SQL and of the docs.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    environment |= {ENVIRONMENT_VARIABLE: "../..", "WEBCENSUS_DATABASE": "census.duckdb"}
    environment |= {"DO_NOT_TRACK": "1", "PYTHONUTF8": "1", PUBLISHED_VARIABLE: "../../census.duckdb" * reads_published}
    environment.setdefault("WEBCENSUS_THREADS", str(THREADS))
    census.logs.mkdir(exist_ok=True)
    report = folder / "failures.json"
    report.unlink(missing_ok=True)
    with (census.logs / log).open("wb") as output:
        command = [sys.executable, "-m", "webcensus.warehouse.dbt_process", *selected]
        # It ends when its input does, so with this process, however that ends.
        with subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.PIPE, stdout=output, stderr=output
        ) as dbt:
            status = dbt.wait()
    if not status:
        return ""
    failures = json.loads(report.read_bytes()) if report.exists() else [f"dbt ended with status {status}"]
    return re.sub(r"\n\s*\n", "\n", "\n".join(failures)).replace("models/own/", "models/") or "dbt failed"
