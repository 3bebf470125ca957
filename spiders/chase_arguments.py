"""Turn the arguments of a live search into its job."""

from collections.abc import Iterable
from typing import Any

from webcensus.crawl.chase_job import LIMIT, MAX_PAGES, SECONDS, ChaseJob
from webcensus.errors import Refused
from webcensus.spiders.arguments import add_seeds
from webcensus.store.census import real_census
from webcensus.store.options import Options, checked
from webcensus.store.searching import checked_count, checked_question

_SHARED = {"delay", "contact", "allow_network", "timeout"}


def chase_job(
    *,
    query: str = "",
    census: Any = None,
    seed: str | Iterable[str] = (),
    seeds: str | Iterable[str] = (),
    column: str | None = None,
    limit: Any = None,
    max_pages: Any = None,
    seconds: Any = None,
    scope: Any = None,
    within: Any = None,
    **shared: Any,
) -> ChaseJob:
    if unknown := shared.keys() - _SHARED:
        raise Refused(f"There is no option --{min(unknown).replace('_', '-')}.")
    folder = real_census(census)
    options, bounds = folder.options().updated(shared), Options().updated({"scope": scope, "within": within})
    job = ChaseJob(
        "search",
        folder,
        options,
        query=query.encode(errors="replace").decode(),
        question=checked_question(query),
        limit=LIMIT if limit is None else checked_count("--limit", limit),
        max_pages=MAX_PAGES if max_pages is None else checked("max_pages", max_pages),
        seconds=SECONDS if seconds is None else _seconds(seconds),
        scope_kind=bounds.scope if scope or within or not options.contact else "web",
        within=bounds.within,
    )
    add_seeds(job, seed, seeds, column)
    return job


def _seconds(value: object) -> float:
    try:
        return float(checked("timeout", value))
    except Refused:
        raise Refused(f"--seconds takes seconds, more than 0, not '{value}'.") from None
