"""Turn the arguments of a live search into its job."""

from typing import Any

from webcensus.search.live.job import LIMIT, MAX_PAGES, SECONDS, LiveSearchJob
from webcensus.search.searching import checked_count, checked_question
from webcensus.spiders.arguments import Texts, add_seeds, fetching_options
from webcensus.store.census import real_census
from webcensus.store.options import Options, checked


def chase_job(
    *,
    query: str = "",
    census: Any = None,
    seed: Texts = (),
    seeds: Texts = (),
    column: str | None = None,
    limit: Any = None,
    max_pages: Any = None,
    seconds: Any = None,
    scope: Any = None,
    within: Any = None,
    **shared: Any,
) -> LiveSearchJob:
    folder = real_census(census)
    options, bounds = fetching_options(folder, shared), Options().updated({"scope": scope, "within": within})
    job = LiveSearchJob(
        "search",
        folder,
        options,
        query=query.encode(errors="replace").decode(),
        question=checked_question(query),
        limit=LIMIT if limit is None else checked_count("--limit", limit),
        max_pages=MAX_PAGES if max_pages is None else checked("max_pages", max_pages),
        seconds=SECONDS if seconds is None else checked("seconds", seconds),
        scope_kind=bounds.scope if scope or within or not options.contact else "web",
        within=bounds.within,
    )
    add_seeds(job, seed, seeds, column)
    return job
