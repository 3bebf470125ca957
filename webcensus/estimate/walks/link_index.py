"""What censuses know of links, read from `raw/` so that it needs no build."""

from collections.abc import Callable, Sequence

from webcensus.errors import Refused
from webcensus.estimate.walks.walking import Index, index_from_links
from webcensus.store.census import Census
from webcensus.store.history import history_of

MOST_LINKS = 10_000_000  # about 2 GB

_LATEST = """
    select url, is_page, if(outcome = 'redirect', redirect_to, null) as redirect_to
    from captures semi join standing using (capture_id)
"""
_LINKS = f"""
    with linked as (
        select url as source, unnest(list_append(
            [link.url for link in links if link.kind != 'invalid' and not is_nofollow], refresh_to
        )) as target
        from captures semi join standing using (capture_id)
        where is_page
    )
    select distinct source, target from linked where target is not null limit {MOST_LINKS + 1}
"""


def known_pages(census: Census) -> list[str]:
    with history_of(census) as history:
        return list(history.table(f"select url from ({_LATEST}) where is_page order by url")["url"].to_pylist())


def link_index(censuses: Sequence[Census], spelling: Callable[[str], str | None]) -> Index:
    """`spelling` gives the one URL by which a walk knows a page, or None if it is out of scope."""
    pages: list[str] = []
    links: list[tuple[str, str]] = []
    redirects: dict[str, str] = {}
    for census in censuses:
        with history_of(census) as history:
            latest, linked = history.table(f"{_LATEST} order by url"), history.table(_LINKS)
        if len(links) + len(linked) > MOST_LINKS:
            raise Refused(f"{census.shown} holds too many links: a walk's index may hold {MOST_LINKS:,}.")
        for row in latest.to_pylist():
            if (url := spelling(row["url"])) and row["is_page"]:
                pages.append(url)
            elif url and row["redirect_to"] and (target := spelling(row["redirect_to"])) and target != url:
                redirects[url] = target
        for batch in linked.sort_by([("source", "ascending"), ("target", "ascending")]).to_batches(100_000):
            ends = (map(spelling, column.to_pylist()) for column in batch.columns)
            links += [(source, target) for source, target in zip(*ends, strict=True) if source and target]
    return index_from_links(pages, links, redirects)
