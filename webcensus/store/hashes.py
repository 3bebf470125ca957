"""SHA-256 of the census's files, each computed once for as long as it stays as it is."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from webcensus.store.census import Census
from webcensus.store.files import write_text
from webcensus.store.receipts import digest_of
from webcensus.store.s3 import SCHEME, Location

Mapper = Callable[[Callable[[Location], str], list[Location]], Iterable[str]]


def hashes_of(census: Census, paths: Iterable[Location], mapper: Mapper = map) -> dict[str, str]:
    """By path within the census, or by the whole path of a file outside it. `mapper` may spread the work."""
    memory_file, memory = census.cache / "hashes.json", {}
    with suppress(OSError, ValueError):
        memory = json.loads(memory_file.read_bytes())
    files = {_name_in(census, path): (path, _stamp_of(path)) for path in paths}
    if new := [name for name, (_, stamp) in files.items() if memory.get(name, [None])[:-1] != stamp]:
        for name, digest in zip(new, mapper(digest_of, [files[name][0] for name in new]), strict=True):
            memory[name] = [*files[name][1], digest]
        kept = {name: memory[name] for name in memory if name.startswith(SCHEME) or (census.path / name).exists()}
        with suppress(OSError):  # plain dbt may read a census that it cannot write to
            write_text(memory_file, json.dumps(kept))
    return {name: memory[name][-1] for name in files}


def _name_in(census: Census, path: Location) -> str:
    return str(path.relative_to(census.path) if isinstance(path, Path) and path.is_relative_to(census.path) else path)


def _stamp_of(path: Location) -> list[int]:
    if not isinstance(path, Path):
        return [path.size, path.modified_ns]
    stat = path.stat()
    return [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]
