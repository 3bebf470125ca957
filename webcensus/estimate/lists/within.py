"""The population that `--within` names: ends of host names, typed or in a file."""

import re
from collections.abc import Sequence
from os.path import exists

from webcensus.errors import Refused
from webcensus.estimate.lists.compared import Columns
from webcensus.lists.cells import is_comment, is_url_heading
from webcensus.lists.formats import tables_in
from webcensus.lists.reader import Listing
from webcensus.lists.source import bytes_of, name_of
from webcensus.store.options import checked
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
            found, unusable = _from_file(text, columns)
            hosts, problems = hosts + found, problems + unusable
        elif typed := checked("within", text):
            hosts += typed
        else:
            raise Refused("--within takes the end of a host name, such as gov.uk, or a file of them.")
    # `www.gov.uk` is a site of its own, and does not stand for everything under gov.uk.
    return {host if site_of(host) == host else host.removeprefix("www.") for host in hosts}, problems


def _from_file(path: str, columns: Columns) -> tuple[list[str], list[str]]:
    """A list of hosts, whose lines may also be `*.nasa.gov`, `.gov.uk` or `mil`, which no other list allows."""
    endings = {} if path == "-" else _bare_endings(path)
    try:
        listing = columns.read(path)
    except Refused:
        if not endings:
            raise
        listing = Listing([], [])
    hosts = [host_of(entry.typed.url) for entry in listing.entries]
    used = {entry.line for entry in listing.entries}
    hosts += [ending for (_, line), ending in endings.items() if line not in used]
    places = tuple(place for place, _ in endings)
    return hosts, [problem for problem in listing.problems if not problem.startswith(places)]


def _bare_endings(path: str) -> dict[tuple[str, int], str]:
    """By how a message would name the line, and its number."""
    return {
        (f"{table.name} {table.unit} {line}: ", line): cell.lstrip("*.").lower()
        for table in tables_in(bytes_of(path), name_of(path), "1")
        for line, cells in table.rows
        for cell in cells
        if not is_comment(cells)
        and (_WILDCARD.fullmatch(cell) or (len(cells) == 1 and _TOP_LEVEL.fullmatch(cell) and not is_url_heading(cell)))
    }
