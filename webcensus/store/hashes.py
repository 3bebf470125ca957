"""SHA-256 of the census's files, each computed once for as long as it stays as it is."""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from webcensus.store.census import Census
from webcensus.store.files import write_text


def hashes_of(census: Census, paths: Iterable[Path]) -> dict[str, str]:
    """By path within the census, or by the whole path of a file outside it."""
    memory_file, memory, hashes = census.cache / "hashes.json", {}, {}
    with suppress(OSError, ValueError):
        memory = json.loads(memory_file.read_bytes())
    for path in paths:
        name, stat = str(path.relative_to(census.path) if path.is_relative_to(census.path) else path), path.stat()
        stamp = [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]
        if memory.get(name, [None])[:-1] != stamp:
            with path.open("rb") as file:
                memory[name] = [*stamp, hashlib.file_digest(file, "sha256").hexdigest()]
        hashes[name] = memory[name][-1]
    with suppress(OSError):  # plain dbt may read a census that it cannot write to
        write_text(memory_file, json.dumps({name: memory[name] for name in memory if (census.path / name).exists()}))
    return hashes
