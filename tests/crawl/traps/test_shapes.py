"""The crawl's own session, frontier and page reader, handed each answer directly so that many shapes can be tried."""

import asyncio

import pytest

from tests.support.endless_webs import LOOKALIKES, TRAPS, chain_of_articles, diary, site_with
from webcensus.crawl.job import CrawlJob
from webcensus.crawl.options import CrawlOptions
from webcensus.crawl.session import CrawlSession
from webcensus.pipelines.contents import read_content
from webcensus.store.rows import Kind
from webcensus.web.urls import path_of

MOST_WASTED = 400


async def crawled(site, folder):
    """The paths asked for, and the cuts made."""
    job = CrawlJob.of(CrawlOptions.given({"seed": "http://127.0.0.1/", "census": folder, "delay": 0}))
    job.census.cache.mkdir(parents=True)
    session, asked = CrawlSession(job, [], 1), []
    session.open()
    while session.has_work() and len(asked) < len(site.real) + 2 * MOST_WASTED:
        if not (turn := session.next_turn()):
            await asyncio.sleep(0)
            continue
        page = site.answer(path_of(turn.visit.url)) if turn.visit.kind is Kind.CONTENT else None
        asked.append(path_of(turn.visit.url))
        turn.capture.note_head(200 if page else 404, [(b"content-type", b"text/html; charset=utf-8")])
        if page:
            read_content(turn.capture, page.encode())
        session.conclude(turn.capture)
        session.land(turn.capture)
    session.close()
    return asked, session.frontier.cuts


def check(site, folder):
    asked, cuts = asyncio.run(crawled(site, folder / "census"))
    assert site.real.keys() - set(asked) == set()
    assert len(asked) == len(set(asked))
    assert len(asked) - len(site.real) <= MOST_WASTED
    assert bool(cuts) == site.has_trap


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("trap", TRAPS)
def test_a_trap_is_cut_and_the_pages_around_it_are_found(trap, seed, tmp_path):
    check(site_with(seed, trap), tmp_path)


@pytest.mark.parametrize("lookalike", LOOKALIKES)
def test_an_honest_site_that_looks_like_one_is_read_whole(lookalike, tmp_path):
    check(site_with(0, lookalike), tmp_path)


@pytest.mark.parametrize(("trap", "lookalike"), list(zip(TRAPS, [diary, chain_of_articles] * 2, strict=True)))
def test_a_trap_takes_nothing_honest_with_it(trap, lookalike, tmp_path):
    check(site_with(0, trap, lookalike), tmp_path)
