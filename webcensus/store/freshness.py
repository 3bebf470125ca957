"""Whether the last build still stands: the same inputs, the same program, and its outputs untouched."""

from collections.abc import Collection, Iterable
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from webcensus.store.census import Census
from webcensus.store.files import write_text

_LIBRARIES = ("duckdb", "dbt-core", "publicsuffixlist", "resiliparse", "tantivy")
_SOURCES = {".py", ".sql", ".yml", ".md", ".csv", ".html", ".css", ".js"}


def is_built(census: Census, skip: Collection[str]) -> bool:
    """A user's own models may read anything, so a census that has some is always built."""
    noted = census.cache / "built.txt"
    return not census.models.exists() and noted.exists() and noted.read_text() == _stamp(census, skip)


def note_built(census: Census, skip: Collection[str]) -> None:
    write_text(census.cache / "built.txt", _stamp(census, skip))


def stamp_of(*things: object) -> str:
    return sha256(repr(things).encode()).hexdigest()[:32]


@cache
def stamp_of_the_program() -> str:
    packages = (Path(str(files(name))) for name in ("webcensus", "webcensus.warehouse"))
    program = (path for package in packages for path in package.rglob("*") if path.suffix in _SOURCES)
    return stamp_of(list(map(version, _LIBRARIES)), _states(program))


def _stamp(census: Census, skip: Collection[str]) -> str:
    made = (census.database, *census.report.rglob("*"), *census.index.rglob("*.json"))
    own = (census.sites_file, census.platforms_file, census.fields_file, census.demo_mark)
    states = _states([*census.all_parts(), *own, *made])
    return stamp_of(census.options(), sorted(skip), stamp_of_the_program(), states)


def _states(paths: Iterable[Path]) -> list[tuple[str, int, int]]:
    return sorted((str(path), (stat := path.stat()).st_size, stat.st_ctime_ns) for path in paths if path.is_file())
