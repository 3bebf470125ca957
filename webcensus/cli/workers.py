"""`crawl --workers N`: this process is the first worker, and starts the others."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from multiprocessing import get_context
from multiprocessing.connection import Connection
from threading import Thread

from webcensus.cli.terminal import messages, plain_errors
from webcensus.crawl.job import CrawlJob, Job
from webcensus.processes import deaf_to_ctrl_c


@contextmanager
def fellow_workers(job: Job) -> Iterator[None]:
    """They stop, with nothing lost, once this block ends or this process does."""
    if not isinstance(job, CrawlJob) or job.workers == 1:
        yield
        return
    context, theirs = get_context("spawn"), replace(job, workers=1, new_seeds=[], is_fellow=True)
    line, our_end = context.Pipe(duplex=False)
    fellows = [context.Process(target=_work, args=[theirs, line]) for _ in range(job.workers - 1)]
    with deaf_to_ctrl_c():
        for fellow in fellows:
            fellow.start()
    try:
        with our_end:
            yield
    finally:
        for fellow in fellows:
            fellow.join()


def _work(job: CrawlJob, line: Connection) -> None:
    from webcensus.cli.gathering import gather
    from webcensus.spiders.census import CensusSpider

    def wait_for_the_end() -> None:
        with suppress(EOFError):
            line.recv()
        job.is_called_off = True

    messages.quiet = True
    Thread(target=wait_for_the_end, daemon=True).start()
    with plain_errors():
        gather(CensusSpider, job, then=None)
