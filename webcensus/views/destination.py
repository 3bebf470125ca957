"""Where an export of one file may go."""

from pathlib import Path

from webcensus.errors import Refused
from webcensus.store.census import Census


def check_destination(census: Census, path: Path, example: str) -> None:
    if path.is_dir():
        raise Refused(f"{path} is a folder. Name a file, such as {path / example}.")
    if path.resolve() in (census.database, census.manifest, census.sites_file):
        raise Refused(f"{path} is one of the census's own files. Name another.")
