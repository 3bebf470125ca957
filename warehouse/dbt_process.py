"""Build the dbt project that is in the current folder, or with arguments only the models that they select.

dbt compiles the project and writes its docs once for each installation, and `steps.py` runs what it has compiled. The
user's own models are built by dbt itself. This is a process of its own, because dbt keeps its database locked for as
long as it lives. What went wrong goes to `failures.json`.
"""

import json
import os
import re
import shutil
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cached_property
from importlib.metadata import version
from inspect import getsource
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from webcensus.processes import collect_garbage_seldom, end_with_the_input
from webcensus.store.build import DATABASE_VARIABLE, DOCS, PLAN, Work
from webcensus.store.files import write_text
from webcensus.store.freshness import stamp_of
from webcensus.store.locks import locked
from webcensus.store.plan import OWN, Step, plan_of, read_plan, write_plan
from webcensus.warehouse.steps import run_steps

_FLAGS = ["--project-dir", ".", "--profiles-dir", ".", "--no-use-colors", "--log-level-file", "none"]
# These check our SQL, not the user's data, and run with the project's own tests.
_LEFT_OUT = ["--exclude", "resource_type:unit_test", "tag:internal"]
_MANIFEST = Path("target/manifest.json")
_KEPT_PROJECTS = 8


class _DbtFailed(Exception):
    pass


class _Dbt:
    """Several commands on one parse. It is loaded only if one is run."""

    def __init__(self, database: Path) -> None:
        self._database = database

    @cached_property
    def _runner(self) -> Any:
        from dbt.cli.main import dbtRunner

        collect_garbage_seldom()
        return dbtRunner(manifest=_checked(dbtRunner().invoke(["parse", "--no-write-json", *_FLAGS])))

    def run(self, *command: str, database: Path | None = None) -> None:
        os.environ[DATABASE_VARIABLE] = str(database or self._database)
        _checked(self._runner.invoke([*command, *_FLAGS]))


def _checked(outcome: Any) -> Any:
    if outcome.exception:
        raise _DbtFailed(str(outcome.exception))
    if not outcome.success:
        failed = (each for each in outcome.result.results if each.status in ("error", "fail"))
        raise _DbtFailed(*(f"{each.node.resource_type} {each.node.name}: {each.message}" for each in failed))
    return outcome.result


class _Kept:
    """What dbt made of this very project before. It holds nothing of a census, and nothing with a user's own models."""

    def __init__(self) -> None:
        project = sorted((str(path), path.read_bytes()) for path in Path().rglob("*") if path.is_file())
        code: list[Callable[..., object]] = [Step, plan_of, _compile, _write_docs]
        makers = [version("dbt-core"), version("dbt-duckdb"), *map(getsource, code)]
        self._folder = None if Path(OWN).exists() else user_cache_path("webcensus") / stamp_of(project, makers)

    def get(self, name: str, make: Callable[[], None]) -> None:
        """Puts the file into the current folder. Of several builds that start at once, one makes it."""
        with ExitStack() as stack:
            with suppress(OSError):  # the cache may be empty, or not writable
                if self._folder:
                    self._folder.mkdir(parents=True, exist_ok=True)
                    stack.enter_context(locked(self._folder / f"{name}.lock"))
                    shutil.copyfile(self._folder / name, name)
                    return
            make()
            with suppress(OSError):
                if self._folder:
                    write_text(self._folder / name, Path(name).read_text(encoding="utf-8"))
                    newest_first = sorted(self._folder.parent.iterdir(), key=lambda path: -path.stat().st_mtime)
                    for old in newest_first[_KEPT_PROJECTS:]:
                        shutil.rmtree(old, ignore_errors=True)


def _compile(dbt: _Dbt) -> None:
    """On an empty database, so that no SQL can depend on one census's data."""
    dbt.run("compile", "--no-populate-cache", *_LEFT_OUT, f"path:{OWN}", database=Work(Path()).database)
    write_plan(Path(PLAN), plan_of(_MANIFEST))


def _write_docs(dbt: _Dbt) -> None:
    if not _MANIFEST.exists():  # the plan was kept by a build that did not get this far
        _compile(dbt)
    dbt.run("docs", "generate", "--static", "--no-compile")
    page = Path("target/static_index.html").read_text(encoding="utf-8")
    # dbt's icons and favicon ask the browser for their template's own text as a URL, which fails in a local file.
    page = page.replace('<use xlink:href="{{', '<use ng-attr-href="{{')
    page = re.sub(r"\$\{require\('\./assets/favicons/[^}]*\}", "data:,", page)
    write_text(Path(DOCS), page.replace(json.dumps(str(Path.cwd()))[1:-1], "warehouse"))


def _failures(selected: list[str]) -> list[str]:
    work = Work(Path(os.environ[DATABASE_VARIABLE]).parent)
    dbt = _Dbt(work.database)
    if selected:
        dbt.run("build", *_LEFT_OUT, "--select", *selected)
        return []
    kept = _Kept()
    kept.get(PLAN, lambda: _compile(dbt))
    steps = list(read_plan(Path(PLAN)))
    if failures := run_steps([step for step in steps if not step.is_own], work):
        return failures
    if any(step.is_own for step in steps):
        dbt.run("build", *_LEFT_OUT, "--select", f"path:{OWN}")
    kept.get(DOCS, lambda: _write_docs(dbt))
    return []


if __name__ == "__main__":
    end_with_the_input()
    collect_garbage_seldom()
    try:
        failures = _failures(sys.argv[1:])
    except _DbtFailed as error:
        failures = list(error.args)
    write_text(Path("failures.json"), json.dumps(failures))
    sys.exit(bool(failures))
