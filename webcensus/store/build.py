"""Run the dbt project on a census, in a folder of its own."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from pathlib import Path

from webcensus.errors import Failed
from webcensus.store.census import ENVIRONMENT_VARIABLE, Census
from webcensus.store.files import work_folder
from webcensus.store.plan import OWN, Step, read_plan

OURS = Path(str(files("webcensus.warehouse")))
DATABASE_VARIABLE, PUBLISHED_VARIABLE = "WEBCENSUS_DATABASE", "WEBCENSUS_PUBLISHED"
_PROJECT = ("dbt_project.yml", "profiles.yml", "macros", "models", "seeds", "tests")
PLAN, DOCS = "plan.json", "docs.html"


@dataclass(frozen=True)
class Work:
    """The database in which the models are built. It is kept, so that the next build makes only what has changed."""

    folder: Path

    @property
    def database(self) -> Path:
        return self.folder / "census.duckdb"

    @property
    def stamps_file(self) -> Path:
        return self.folder / "stamps.json"

    def stamps(self) -> dict[str, list[str]]:
        """By step, a hash of its inputs and one of its result."""
        with suppress(OSError, ValueError):
            return dict(json.loads(self.stamps_file.read_bytes()))
        return {}


@dataclass(frozen=True)
class Build:
    folder: Path  # removed afterwards
    work: Work
    published: dict[str, Step]

    def stamp_of(self, *tables: str) -> str:
        """The same in two builds only if these tables of ours are."""
        return repr([self._stamps["settings"], *(self._stamps[f"model.webcensus.{name}"][1] for name in tables)])

    @cached_property
    def _stamps(self) -> dict[str, list[str]]:
        return self.work.stamps()

    def docs_page(self) -> str:
        return (self.folder / DOCS).read_text(encoding="utf-8")


@contextmanager
def built(census: Census) -> Iterator[Build]:
    """A built and tested warehouse. The caller holds the census."""
    with work_folder(census.cache, "build") as folder:
        assemble(census, folder)
        work = Work(census.cache / "warehouse")
        if failures := run_dbt(census, folder, work):
            log = census.shown / "logs/dbt.log"
            raise Failed(f"The build failed, and nothing was published.\n{failures}\nSee {log}.")
        yield Build(folder, work, {step.name: step for step in read_plan(folder / PLAN) if step.is_published})


def assemble(census: Census, folder: Path) -> None:
    for name in _PROJECT:
        if (OURS / name).is_dir():
            _copy_tree(OURS / name, folder / name)
        else:
            shutil.copyfile(OURS / name, folder / name)
    if census.models.is_dir():
        _copy_tree(census.models, folder / OWN)


def _copy_tree(source: Path, target: Path) -> None:
    """Without permissions: a read-only installation must give a copy that can be removed."""
    for path in source.rglob("[!.]*"):
        if path.is_file() and path.suffix != ".pyc":
            copy = target / path.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def run_dbt(
    census: Census,
    folder: Path,
    work: Work,
    selected: Sequence[str] = (),
    *,
    log: str = "dbt.log",
    reads_published: bool = False,
) -> str:
    """Builds the selected models, or all and their docs. Returns what went wrong, if anything did."""
    # The user's own DBT_ variables belong to other projects. A relative path keeps the census's name,
    # whatever it holds, out of the SQL and of the docs.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    environment |= {ENVIRONMENT_VARIABLE: "../..", DATABASE_VARIABLE: os.path.relpath(work.database, folder)}
    environment |= {"DO_NOT_TRACK": "1", "PYTHONUTF8": "1", PUBLISHED_VARIABLE: "../../census.duckdb" * reads_published}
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
