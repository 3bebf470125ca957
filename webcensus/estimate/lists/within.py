"""The population that `--within` names: ends of host names, typed or in a file."""

import re
from collections.abc import Sequence
from functools import partial
from os.path import exists

from webcensus.errors import Refused
from webcensus.lists.cells import is_url_heading
from webcensus.lists.columns import Columns
from webcensus.lists.reader import read_list
from webcensus.lists.table import Cells
from webcensus.store.options import Scoped
from webcensus.web.sites import site_of
from webcensus.web.urls import host_of

_FILE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".json", ".jsonl", ".parquet", ".gz", ".zip")
_WILDCARD = re.compile(r"\*?\.[a-z][a-z0-9-]*(?:\.[a-z0-9-]+)*", re.I)
_TOP_LEVEL = re.compile(r"[a-z]{2,3}")


def endings_of(within: Sequence[str], columns: Columns) -> tuple[set[str], list[str]]:
    """The endings, and a message for each line that was left out."""
    hosts: list[str] = []
    problems: list[str] = []
    for text in within:
        if exists(text) or text == "-" or text.lower().endswith(_FILE_ENDINGS):  # noqa: PTH110 (Path raises on a long name)
            listing = columns.read(text, partial(read_list, respell=_as_urls))
            hosts += [host_of(entry.typed.url) for entry in listing.entries]
            problems += listing.problems
        elif typed := Scoped.given({"within": text}).within:
            hosts += typed
        else:
            raise Refused("--within takes the end of a host name, such as gov.uk, or a file of them.")
    # `www.gov.uk` is a site of its own, and does not stand for everything under gov.uk.
    return {host if site_of(host) == host else host.removeprefix("www.") for host in hosts}, problems


def _as_urls(cells: Cells) -> Cells:
    """A file's lines may also be `*.nasa.gov`, `.gov.uk` or `mil`, which no other list allows."""
    if len(cells) == 1 and _TOP_LEVEL.fullmatch(cells[0]) and not is_url_heading(cells[0]):
        return (f"http://{cells[0]}",)
    return tuple(f"http://{cell.lstrip('*.')}" if _WILDCARD.fullmatch(cell) else cell for cell in cells)
