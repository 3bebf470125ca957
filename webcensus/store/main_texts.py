"""Main texts, which cost far more than anything else in a comparison, and so are kept from one build to the next."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from webcensus.web import main_text as extractor

MainText = Callable[[bytes, str, str], str]


@contextmanager
def main_texts(cache: Path) -> Iterator[MainText]:
    edition = sha256(version("resiliparse").encode() + Path(extractor.__file__).read_bytes()).digest()
    with closing(_opened(cache / "main-texts.sqlite")) as store, store:

        def main_text(body: bytes, media_type: str, charset: str) -> str:
            key = sha256(edition + f"{media_type} {charset} ".encode() + body).digest()
            if row := store.execute("select packed from texts where key = ?", [key]).fetchone():
                return zlib.decompress(row[0]).decode()
            text = extractor.main_text(body, media_type, charset)
            store.execute("insert into texts values (?, ?)", [key, zlib.compress(text.encode(), 1)])
            return text

        yield main_text


def _opened(path: Path) -> sqlite3.Connection:
    create = "create table if not exists texts (key blob primary key, packed blob)"
    try:
        store = sqlite3.connect(path)
        store.execute(create)
    except sqlite3.Error:  # plain dbt may read a census that it cannot write to
        store = sqlite3.connect(":memory:")
        store.execute(create)
    return store
