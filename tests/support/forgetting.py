"""A small web with a site that is to be forgotten, and a search of a census's files for its word."""

import gzip

import duckdb
import pyarrow.parquet as pq

from tests.support.server import links, redirect, text

WORD = "quokkaberry"
KEPT = ("http://a.example/", "http://b.example/")
SECRET = "http://secret.example/"


def routes():
    return {
        "http://a.example/": "<title>Apples</title>" + links("/two", "/people/jo", "http://b.example/", SECRET),
        "http://a.example/two": "<title>Pears</title><p>Second page",
        "http://a.example/people/jo": "<title>Jo</title><p>A third page",
        "http://b.example/": "<title>Plums</title><p>Another site",
        f"{SECRET}robots.txt": text(f"User-agent: *\nDisallow: /{WORD}-hidden"),
        SECRET: f"<title>{WORD}</title>"
        + links(f"/{WORD}", f"/{WORD}-hidden", f"/{WORD}-old", f"http://far.example/{WORD}", "http://a.example/two")
        + f"<a rel=nofollow href='http://a.example/?from={WORD}'>{WORD}</a>",
        f"{SECRET}{WORD}": f"<title>More</title><p>All about the {WORD}.",
        f"http://far.example/{WORD}": "<title>Far away</title>",
        f"{SECRET}{WORD}-old": redirect("/"),
    }


def files_holding(census, word=WORD):
    return sorted(str(path.relative_to(census)) for path in census.rglob("*") if word.encode() in _unpacked(path))


def _unpacked(path):
    if not path.is_file():
        return path.name.encode()
    held = path.name.encode() + path.read_bytes()
    if path.suffix in (".parquet", ".spare"):
        held += repr(pq.ParquetFile(path).read().to_pylist()).encode()
    elif path.suffix == ".gz":
        held += gzip.decompress(path.read_bytes())
    elif path.suffix == ".duckdb":
        with duckdb.connect(str(path), read_only=True) as database:
            for (table,) in database.execute("show tables").fetchall():
                held += repr(database.execute(f"from {table}").fetchall()).encode()
    return held.lower()
