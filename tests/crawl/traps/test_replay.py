"""Pages that were gathered without the rules, as an archive's are."""

from collections import deque

import duckdb
import pytest

from tests.support.endless_webs import calendar, diary, filters, listing_of_bare_items, site_with
from webcensus.crawl.traps.tables import replayed_cuts, trapped_pages
from webcensus.pipelines.contents import read_content
from webcensus.store.parts import table_of
from webcensus.store.rows import Capture
from webcensus.store.schemas import SCHEMAS
from webcensus.web.outcomes import Outcome
from webcensus.web.patterns import Patterns
from webcensus.web.urls import path_of

HOME = "http://a.example/"


def breadth_first(site, most):
    queue, seen = deque([HOME]), {HOME}
    for _ in range(most):
        if queue and (html := site.answer(path_of(url := queue.popleft()))):
            page = Capture(url, Outcome.OK, media_type="text/html", headers={"content-type": "text/html;charset=utf-8"})
            yield read_content(page, html.encode())
            queue += (new := [each for each in dict.fromkeys(page.links.urls) if each not in seen])
            seen.update(new)


def fillings(site, most, followed=()):
    """The paths that are held, and those of them that are taken for a trap's."""
    with duckdb.connect() as session:
        session.register("landed", table_of(list(breadth_first(site, most)), SCHEMAS["captures"]))
        session.execute("create table held as select *, row_number() over () as capture_number from landed")
        pages = session.sql("select url, 'a.example' as host, title, capture_number from held")
        contents = session.sql("select capture_number, text, body, links from held")
        cuts = replayed_cuts(session, pages, contents, Patterns(followed))
        rows = trapped_pages(session, pages, contents, cuts, Patterns(followed)).to_pylist()
        held = {path_of(url) for url, *_ in pages.fetchall()}
    return held, {path_of(row["url"]) for row in rows if not row["has_own_text"]}


@pytest.mark.parametrize(("trap", "captures"), [(calendar, 2500), (filters, 500)])
def test_the_filling_of_a_trap_is_told_from_the_pages_around_it(trap, captures):
    site = site_with(1, trap)
    held, filling = fillings(site, captures)
    assert filling.isdisjoint(site.real)
    assert len(held - site.real.keys() - filling - {"/"}) <= 2


def test_follow_overrides_it():
    assert fillings(site_with(1, filters), 500, ["a.example"])[1] == set()


@pytest.mark.parametrize("lookalike", [diary, listing_of_bare_items])
def test_an_honest_site_has_none(lookalike):
    assert fillings(site_with(1, lookalike), 1000)[1] == set()
