"""Build one of the user's own models in a database that is thrown away. The published one is only read."""

import json
import re
import shutil
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from webcensus.errors import Failed, Refused
from webcensus.store.build import OURS, Work, assemble, run_dbt
from webcensus.store.census import Census
from webcensus.store.files import work_folder
from webcensus.store.labels import LABEL_COMMENT
from webcensus.store.publish import open_published
from webcensus.store.sql import connect, identifier, literal

_QUOTED_NAME = re.compile(r"""['"](\w+)['"]""")  # whatever a `ref` may name, be it in a loop
_MISSING = re.compile(r"depends on a (?:node named '(\w+)'|source named 'raw\.\w+')")
_COLUMNS = """
    select column_name from duckdb_columns()
    where database_name = 'published' and table_name = ? and starts_with(comment, ?) is not true order by column_index
"""
_LOG = "select.log"


@contextmanager
def tried(census: Census, model: str, on_slow: Callable[[str], None]) -> Iterator[duckdb.DuckDBPyRelation]:
    """The model's rows, once it and the user's models that it reads are built and tested.

    `on_slow` is told of what it reads that is not published, and must be built too. The caller holds the census.
    """
    own = _files_in(census.models, ".sql", ".py")
    name = Path(model).stem if model.endswith((".sql", ".py")) else model
    if name not in own:
        held = f"It has {', '.join(sorted(own))}." if own else "Write one there first, as a .sql file."
        raise Refused(f"There is no model '{model}' in {census.shown / 'models'}. {held}")
    ours = _files_in(OURS / "models", ".sql", ".py") | _files_in(OURS / "seeds", ".csv")
    if name in ours:
        raise Refused(f"webcensus has a model named {name} already. Give yours another name.")
    open_published(census).close()
    with work_folder(census.cache, "build") as folder:
        needed = _needed_by(name, own)
        _assemble_on_published(census, folder, needed)
        failures = run_dbt(census, folder, Work(folder), needed, log=_LOG, reads_published=True)
        missing = _MISSING.search(failures)
        if missing and (missing[1] is None or missing[1] in ours):
            on_slow(missing[1] or "raw/")
            Work(folder).database.unlink()
            shutil.rmtree(folder / "models")
            assemble(census, folder)
            failures = run_dbt(census, folder, Work(folder), [f"+{name}"], log=_LOG)
        if failures:
            raise Failed(f"{name} failed, and nothing was changed.\n{failures}\nSee {census.shown / 'logs' / _LOG}.")
        nodes = json.loads((folder / "target/manifest.json").read_bytes())["nodes"]
        if not (table := nodes.get(f"model.webcensus.{name}", {}).get("relation_name")):
            raise Failed(f"{name} makes no table, since it is ephemeral or switched off. Try a model that reads it.")
        try:
            with _with_published(census, folder) as connection:
                yield connection.sql(f"from {table}")
        except duckdb.Error as error:  # a view fails only when it is read
            raise Failed(f"{name} failed, and nothing was changed.\n{error}") from None


def _files_in(folder: Path, *suffixes: str) -> dict[str, Path]:
    return {path.stem: path for path in folder.rglob("[!.]*") if path.suffix in suffixes and path.is_file()}


def _names_in(path: Path) -> set[str]:
    return set(_QUOTED_NAME.findall(path.read_text(encoding="utf-8", errors="replace")))


def _needed_by(name: str, own: dict[str, Path]) -> list[str]:
    needed = [name]
    for each in needed:
        needed += sorted(_names_in(own[each]) & own.keys() - {*needed})
    return needed


def _assemble_on_published(census: Census, folder: Path, needed: Collection[str]) -> None:
    """Most of dbt's time goes into parsing our models. In their place stand the published tables, as views."""
    assemble(census, folder)
    named = set[str]()
    shutil.rmtree(folder / "seeds")
    for path in [*(folder / "tests").glob("*.sql"), *filter(Path.is_file, (folder / "models").rglob("*"))]:
        is_own, is_model = path.is_relative_to(folder / "models/own"), path.suffix in (".sql", ".py")
        if is_own and (path.stem in needed or not is_model):
            named |= _names_in(path)
        elif path.suffix != ".md":
            path.unlink()
    with _with_published(census, folder) as connection:
        published = {name for (name,) in connection.execute("show tables from published.main").fetchall()} - {*needed}
        for name in published:
            # Labels become columns only as the tables are published, so a build would not find them.
            columns = connection.execute(_COLUMNS, [name, LABEL_COMMENT]).fetchall()
            listed = ", ".join(identifier(column) for (column,) in columns)
            connection.execute(f"create view {identifier(name)} as select {listed} from published.{identifier(name)}")
    for name in named & published:
        (folder / f"models/{name}.sql").write_text("select 'never run'")


def _with_published(census: Census, folder: Path) -> duckdb.DuckDBPyConnection:
    connection = connect(Work(folder).database)
    connection.execute(f"attach {literal(str(census.database))} as published (read_only)")
    return connection
