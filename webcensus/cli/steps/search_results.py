"""Search results on the terminal."""

import json
import sys
from contextlib import redirect_stdout

from webcensus.cli.terminal import show, tell
from webcensus.formatting import counted, figure
from webcensus.search.hits import Hit, Results
from webcensus.search.options import SearchOptions
from webcensus.search.queries import Question
from webcensus.store.census import Census


def show_results(hits: list[Hit], question: Question, as_json: bool) -> None:
    if not hits:
        tell("No page matches.")
    for rank, hit in enumerate(hits, 1):
        record = hit.as_record(question)
        if as_json:
            show(json.dumps(record))
            continue
        mark = f"[{hit.document_format.upper()}] " if hit.document_format else ""
        address = f"{hit.url}  ({'; '.join(hit.notes)})"
        lines = [mark + hit.line, address, hit.replay_url, " ".join(record["snippet"].split())]
        show(f"{rank:>2}. " + "\n    ".join(filter(None, lines)) + "\n")


def show_total(results: Results, as_json: bool) -> None:
    if results.hits:
        left_out = " Translations and near-copies are left out; --all shows them." * results.has_left_out
        (tell if as_json else show)(
            f"Showing {figure(len(results.hits))} of {counted(results.total, 'result')}.{left_out}"
        )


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
