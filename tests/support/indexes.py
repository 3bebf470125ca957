"""A census with a search index, made by the product from tables written here, which spares a dbt build."""

import duckdb
import pyarrow as pa

from webcensus.search.indexing import indexed
from webcensus.search.searching import SearchIndex, checked_question
from webcensus.store.census import Census
from webcensus.store.options import Options

TABLES = """
    create table pages (
        url varchar, site varchar, title varchar, text varchar, words integer, is_truncated boolean default false,
        is_noindex boolean, is_from_live_search boolean default false, is_counted boolean default true, copy_of varchar
    );
    create table links (source_url varchar, target_url varchar, anchor varchar);
    create table urls (url varchar, final_url varchar);
"""
_COUNTED = {"is_counted": True, "copy_of": None}


def page(url, text, title=None, **more):
    site = ".".join(url.split("/")[2].split(".")[-2:])
    words = None if text is None else len(text.split())
    return (
        {"url": url, "site": site, "title": title, "text": text, "words": words, "is_noindex": False} | _COUNTED | more
    )


def index_pages(folder, pages, links=(), redirects=()):
    census, aside = Census(folder), folder / "aside.duckdb"
    folder.mkdir(exist_ok=True)
    census.save(Options())
    with duckdb.connect(str(aside)) as warehouse:
        warehouse.execute(TABLES)
        if pages:
            warehouse.register("given", pa.Table.from_pylist(pages))
            warehouse.execute("insert into pages by name from given")
        for link in links:
            warehouse.execute("insert into links values (?, ?, ?)", link)
        for redirect in redirects:
            warehouse.execute("insert into urls values (?, ?)", redirect)
    with indexed(census, aside):
        aside.replace(census.database)
    return SearchIndex(census)


def urls_for(index, text, limit=10):
    return [hit.url for hit in index.search(checked_question(text), limit)]
