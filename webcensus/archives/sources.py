"""What the user named, as a list of things to read."""

import glob
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from webcensus.archives.readers.columnar import PARQUET_START, is_columnar_index
from webcensus.archives.readers.formats import Archive, NoArchive, archives_in, is_named_like_an_archive
from webcensus.errors import Failed, Refused
from webcensus.store.census import NO_ROWS, Census
from webcensus.store.s3 import SCHEME, Location, objects_at


@dataclass(frozen=True)
class Part:
    """A Parquet file: captures or probes that another census landed, or a columnar index."""

    path: Location
    size: int
    members: tuple[str, ...] = ()
    format: str = "census"

    def metadata(self) -> pq.FileMetaData:
        with self.path.open("rb") as file:
            return pq.read_metadata(file)


Source = Archive | Part


@dataclass
class Found:
    sources: list[Source] = field(default_factory=list)
    censuses: list[Census] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # a folder's other files, such as its README


def name_of(source: Source) -> str:
    return ": ".join((str(source.path), *source.members))


def recorded_name(source: Source) -> str:
    """The folders above a file are the user's own affair, and the census may be published."""
    name = Path(str(source.path)).resolve().parents[2].name if source.format == "census" else source.path.name
    return "/".join((name, *source.members)).encode(errors="replace").decode()


def find_sources(patterns: list[str], into: Census) -> Found:
    found, seen = Found(), set()
    for path, is_named in (each for pattern in patterns for each in _paths(pattern, into)):
        if path.resolve() not in seen:
            seen.add(path.resolve())
            _add(found, path, is_named)
    if not found.sources:
        reasons = (found.refused or found.passed_over)[:5] or [f"{', '.join(patterns)} holds no archive"]
        raise Refused("Nothing to import: " + "; ".join(reasons) + ".")
    return found


def _paths(pattern: str, into: Census) -> Iterator[tuple[Location, bool]]:
    """Files and census folders, each with whether the user named it."""
    if pattern.startswith(SCHEME):
        yield from objects_at(pattern)
        return
    pattern = os.path.expanduser(pattern)  # noqa: PTH111 (Path would drop a final slash of the pattern)
    names = [pattern] if os.path.lexists(pattern) else sorted(glob.glob(pattern, recursive=True))  # noqa: PTH207
    if not names:
        raise Refused(f"There is no file or folder {pattern}.")
    for path in map(Path, names):
        if path.resolve() == into.path and len(names) == 1:
            raise Refused(f"{path} is the census itself. Name another with --census.")
        if path.resolve().is_relative_to(into.warcs):
            raise Refused(f"{path} was written by this census, which holds its captures. Name another with --census.")
        yield from _below(path, into) if path.is_dir() else [(path, True)]


def _below(folder: Path, into: Census, above: tuple[Path, ...] = ()) -> Iterator[tuple[Path, bool]]:
    if folder.resolve() in (into.path, *above):
        return
    if Census(folder).exists:
        yield folder, True
        return
    for path in sorted(folder.iterdir()):
        if not path.name.startswith("."):
            yield from _below(path, into, (*above, folder.resolve())) if path.is_dir() else [(path, False)]


def _add(found: Found, path: Location, is_named: bool) -> None:
    if isinstance(path, Path) and path.is_dir():
        census = Census(path)
        census.options()  # refuses a newer format
        found.censuses.append(census)
        for table in ("captures", "probes"):
            parts = [part for part in census.parts(table) if table == "captures" or part.name != NO_ROWS]
            found.sources += [Part(path / "raw" / table / part.name, part.stat().st_size) for part in parts]
        return
    is_expected = is_named or is_named_like_an_archive(path.name)
    try:
        if isinstance(path, Path) and path.exists() and not path.is_file():
            raise NoArchive("is a pipe or a device; save it as a file first")
        found.sources += sources_in(path, found.refused)
    except NoArchive as reason:
        (found.refused if is_expected else found.passed_over).append(f"{path} {reason}")
    except OSError as error:
        found.refused.append(f"{path} cannot be read ({error.strerror})")
    except Failed as error:
        found.refused.append(str(error))


def sources_in(path: Location, refused: list[str]) -> list[Source]:
    """Raises NoArchive."""
    with path.open("rb") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        is_parquet = file.read(len(PARQUET_START)) == PARQUET_START
        file.seek(0)
        if not is_parquet:
            return [*archives_in(path, file, size, refused)]
        try:
            if is_columnar_index(file):
                return [Part(path, size, format="parquet")]
        except (pa.ArrowException, OSError):
            raise NoArchive("is a Parquet file that is damaged or cut off") from None
    raise NoArchive("is a Parquet file without the columns url and fetch_time of Common Crawl's index")
