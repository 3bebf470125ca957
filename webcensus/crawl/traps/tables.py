"""What the trap models need from Python. `pages` and `contents` are relations that share a `capture_number`."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

import pyarrow as pa

from webcensus.crawl.traps.evidence import HUB_LINKS
from webcensus.crawl.traps.replay import traps_among, without_own_text
from webcensus.crawl.traps.templates import broad_template_of, template_of
from webcensus.store.rows import Capture
from webcensus.store.schemas import SCHEMAS
from webcensus.web.links import Link, Links
from webcensus.web.outcomes import Outcome
from webcensus.web.patterns import Patterns

_BATCH_ROWS = 64


def standing_cuts(landed: pa.Table, followed: Patterns) -> pa.Table:
    """Less those that `--follow` has overridden since."""
    return landed.filter(pa.array([url not in followed for url in landed["example_url"].to_pylist()], pa.bool_()))


def ignored_parameters(cuts: pa.Table, given: tuple[str, ...]) -> pa.Table:
    names = {"*": list(given)} if given else {}
    for cut in cuts.to_pylist():
        if cut["parameter"]:
            names.setdefault(cut["host"], list(given)).append(cut["parameter"])
    return pa.table({"host": pa.array(names, pa.string()), "names": pa.array(names.values(), pa.list_(pa.string()))})


def replayed_cuts(session: Any, pages: Any, contents: Any, followed: Patterns) -> pa.Table:
    held = set(pages.select("url").to_arrow_table()["url"].to_pylist())
    cuts = traps_among(_read(session, pages, contents, "capture_number") if held else (), held.__contains__)
    return standing_cuts(pa.Table.from_pylist(list(map(asdict, cuts)), SCHEMAS["traps"]), followed)


def trapped_pages(session: Any, pages: Any, contents: Any, cuts: pa.Table, followed: Patterns) -> pa.Table:
    """Those of a trap's templates, and the hubs that lead into it, such as the pages with a single filter."""
    templates, around = set(cuts["template"].to_pylist()), Patterns(set(cuts["pattern"].to_pylist()))
    urls = [url for url in pages.select("url").to_arrow_table()["url"].to_pylist() if url in around]
    urls, inside = [url for url in urls if url not in followed], []

    def noting_those_inside(read: Iterator[Capture]) -> Iterator[Capture]:
        for page in read:
            is_of_a_trap = not templates.isdisjoint((template_of(page.url), broad_template_of(page.url)))
            if is_of_a_trap or sum(url in around for url in set(page.links.urls) - {page.url}) >= HUB_LINKS:
                inside.append(page.url)
            yield page

    forwards, backwards = (_read(session, pages, contents, order, urls) for order in ("md5(url)", "md5(url) desc"))
    barren = without_own_text([noting_those_inside(forwards), backwards] if urls else [])
    has_own_text = pa.array([url not in barren for url in inside], pa.bool_())
    return pa.table({"url": pa.array(inside, pa.string()), "has_own_text": has_own_text})


def _read(session: Any, pages: Any, contents: Any, order: str, urls: list[str] | None = None) -> Iterator[Capture]:
    query = f"""
        select url, title, text, body, links from ({contents.sql_query()}) inner join ({pages.sql_query()})
        using (capture_number)
        where $1::varchar[] is null or url in (select unnest($1::varchar[])) order by host, {order}
    """
    for batch in session.cursor().sql(query, params=[urls]).to_arrow_reader(_BATCH_ROWS):
        for row in batch.to_pylist():
            links = Links.of(Link(**link) for link in row.pop("links"))
            yield Capture(outcome=Outcome.OK, is_page=True, links=links, **row)
