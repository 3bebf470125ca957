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
        is_noindex boolean, is_from_live_search boolean default false, is_counted boolean default true, copy_of varchar,
        language varchar, detected_language varchar, first_seen_at timestamp,
        last_seen_at timestamp default '2024-05-06'
    );
    create table documents (
        url varchar, site varchar, title varchar, text varchar, words integer, is_noindex boolean, format varchar,
        detected_language varchar, last_seen_at timestamp default '2024-05-06'
    );
    create table stored_versions (
        version_id integer, url varchar, site varchar, title varchar, text varchar, words integer, is_current boolean,
        is_truncated boolean, is_noindex boolean, uncounted_reason varchar, language varchar, detected_language varchar,
        last_captured_at timestamp
    );
    create table fetches (version_id integer, period varchar, fetched_at timestamp, url varchar, digest varchar);
    create table periods (
        period varchar, period_number integer, year integer, started_at timestamp, ended_at timestamp
    );
    create table pages_by_period (version_id integer, period varchar, is_in_scope boolean, is_counted boolean);
    create table links (source_url varchar, target_url varchar, anchor varchar);
    create table urls (url varchar, final_url varchar);
"""
_DEFAULTS = {"is_noindex": False, "is_counted": True, "copy_of": None, "language": None, "detected_language": None}


def page(url, text, title=None, **more):
    site = ".".join(url.split("/")[2].split(".")[-2:])
    words = None if text is None else len(text.split())
    return {"url": url, "site": site, "title": title, "text": text, "words": words} | _DEFAULTS | more


def index_pages(folder, pages, links=(), redirects=(), documents=()):
    census, aside = Census(folder), folder / "aside.duckdb"
    folder.mkdir(exist_ok=True)
    census.save(Options())
    with duckdb.connect(str(aside)) as warehouse:
        warehouse.execute(TABLES)
        if pages:
            warehouse.register("given", pa.Table.from_pylist(pages))
            warehouse.execute("insert into pages by name from given")
        if documents:
            warehouse.register("given", pa.Table.from_pylist(documents))
            warehouse.execute(
                "insert into documents by name select url, site, title, text, words, is_noindex, format from given"
            )
        for link in links:
            warehouse.execute("insert into links values (?, ?, ?)", link)
        for redirect in redirects:
            warehouse.execute("insert into urls values (?, ?)", redirect)
    with indexed(census, aside):
        aside.replace(census.database)
    return SearchIndex(census)


def urls_for(index, text, limit=10):
    return [hit.url for hit in index.search(checked_question(text), limit)]
