"""Seeds, as they were typed or listed."""

import re
from collections.abc import Iterable
from os.path import isfile

from webcensus.errors import Refused
from webcensus.lists.columns import Columns
from webcensus.store.rows import Seed, SeedSource
from webcensus.web.sitemaps import has_a_sitemaps_name
from webcensus.web.typed import TypedUrl, typed_url, without_cut_password, without_password
from webcensus.web.urls import origin_of

_FILE_NAME = re.compile(r"[\w -]+\.(?:csv|tsv|txt|xlsx?|ods|jsonl?|parquet)", re.I)


def read_seeds(
    texts: Iterable[str], paths: Iterable[str], columns: Columns
) -> tuple[list[Seed], dict[str, tuple[str, str]], list[str]]:
    """The seeds, their credentials by origin, and a message for each line that was left out."""
    found: dict[tuple[str, SeedSource], Seed] = {}
    credentials, problems = {}, []

    def add(typed: TypedUrl, source: SeedSource, labels: dict[str, str]) -> None:
        if typed.credentials:
            credentials[origin_of(typed.url)] = typed.credentials
        earlier = found.get((typed.url, source))
        labels = (earlier.labels if earlier else {}) | labels
        found[typed.url, source] = Seed(typed.url, source, typed.is_bare, bool(typed.credentials), labels=labels)

    for text in texts:
        add(_typed_seed(text), SeedSource.TYPED, {})
    for path in paths:
        if "://" in path and has_a_sitemaps_name(path):
            add(_typed_seed(path), SeedSource.TYPED, {})
            continue
        from webcensus.lists.reader import read_list  # its readers are slow to load

        listing = columns.read(path, read_list)
        problems += listing.problems
        for entry in listing.entries:
            add(entry.typed, SeedSource.LIST, entry.labels)
    columns.check_each_was_used()
    return list(found.values()), credentials, problems


def _typed_seed(text: str) -> TypedUrl:
    if "://" not in text and isfile(text):  # noqa: PTH113 (Path raises on a long name)
        raise Refused(f"{text} is a file. To read seeds from it, use --seeds {text}.")
    if _FILE_NAME.fullmatch(text):
        raise Refused(f"There is no file {text}, and no host can have that name. To read a list, use --seeds FILE.")
    try:
        return typed_url(text)
    except ValueError as error:
        raise Refused(f"The seed '{without_cut_password(without_password(text))}' cannot be used: {error}.") from None
