"""Search results on the terminal."""

import json
import sys
from contextlib import redirect_stdout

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
    from webcensus.cli.steps.finishing import finish  # these are slow to load
    from webcensus.cli.steps.spider import run_spider
    from webcensus.search.live.job import LiveSearchJob
    from webcensus.spiders.chase import ChaseSpider

    job, is_shown = LiveSearchJob.of(options), False

    def show_and_build(census: Census) -> None:
        nonlocal is_shown
        show_results(job.ranking(), job.question, options.json_)
        is_shown = True
        if job.has_news:
            with redirect_stdout(sys.stderr):  # standard output is for the results alone
                finish(census, lambda _: tell("The census now holds what was fetched."), no_build=options.no_build)

    status = run_spider(ChaseSpider, job, then=show_and_build)
    if not is_shown:
        show_results(job.ranking(), job.question, options.json_)
    return status
