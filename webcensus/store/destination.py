"""Where an export of one file may go."""

from pathlib import Path

from webcensus.errors import Refused
from webcensus.store.census import Census


def destination_of(census: Census, path: Path, example: str) -> Path:
    """The export takes the place of what is there, which must not be a link, a pipe or a device."""
    if path.is_dir():
        raise Refused(f"{path} is a folder. Name a file, such as {path / example}.")
    if path.exists() and not path.is_file():
        raise Refused(f"{path} is not an ordinary file. Name one, such as {example}.")
    if path.resolve() in (census.database, census.manifest, census.sites_file):
        raise Refused(f"{path} is one of the census's own files. Name another.")
    return path.resolve()
