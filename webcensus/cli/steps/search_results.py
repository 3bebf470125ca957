"""Search results on the terminal."""

import json

from webcensus.cli.steps.finishing import build_later
from webcensus.cli.terminal import show, tell
from webcensus.formatting import counted
from webcensus.search.options import SearchOptions
from webcensus.search.queries import Question
from webcensus.search.searching import Hit
from webcensus.store.census import Census


def show_results(hits: list[Hit], question: Question, as_json: bool) -> None:
    if not hits:
        tell("No page matches.")
    for rank, hit in enumerate(hits, 1):
        record = hit.as_record(question)
        if as_json:
            show(json.dumps(record))
            continue
        notes = [f"and {counted(hit.duplicates, 'duplicate')}"] * bool(hit.duplicates)
        notes += ["found live"] * hit.is_from_live_search
        lines = [hit.line, hit.url + f"  ({'; '.join(notes)})" * bool(notes), " ".join(record["snippet"].split())]
        show(f"{rank:>2}. " + "\n    ".join(filter(None, lines)) + "\n")


def search_live(options: SearchOptions) -> int:
    """The results come before the build, which may take longer than the search."""
    from webcensus.cli.steps.spider import run_spider  # slow to load
    from webcensus.search.live.job import LiveSearchJob
    from webcensus.spiders.chase import ChaseSpider

    job, is_shown = LiveSearchJob.of(options), False

    def finish(census: Census) -> None:
        nonlocal is_shown
        show_results(job.ranking(), job.question, options.json_)
        is_shown = True
        if job.has_news:
            (build_later if options.no_build else _build)(census)

    status = run_spider(ChaseSpider, job, then=finish)
    if not is_shown:
        show_results(job.ranking(), job.question, options.json_)
    return status


def _build(census: Census) -> None:
    """Standard output is for the results alone."""
    from webcensus.cli.steps.warehouse import build_census  # slow to load

    build_census(census)
    tell(f"The census now holds what was fetched. Report: {census.shown / 'report/index.html'}")
