"""`crawl --workers N`: this process is the first worker, and starts the others."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from multiprocessing import get_context
from multiprocessing.connection import Connection
from threading import Thread

from webcensus.cli.terminal import messages, plain_errors
from webcensus.crawl.job import CrawlJob
from webcensus.fetch.job import Job
from webcensus.processes import deaf_to_ctrl_c


@contextmanager
def child_workers(job: Job, crawl: Callable[[Job], object]) -> Iterator[None]:
    """They stop, with nothing lost, once this block ends or this process does."""
    if not isinstance(job, CrawlJob) or job.workers == 1:
        yield
        return
    context, theirs = get_context("spawn"), replace(job, workers=1, new_seeds=[], is_child_worker=True)
    line, our_end = context.Pipe(duplex=False)
    children = [context.Process(target=_work, args=[theirs, line, crawl]) for _ in range(job.workers - 1)]
    with deaf_to_ctrl_c():
        for child in children:
            child.start()
    try:
        with our_end:
            yield
    finally:
        for child in children:
            child.join()


def _work(job: CrawlJob, line: Connection, crawl: Callable[[Job], object]) -> None:
    def wait_for_the_end() -> None:
        with suppress(EOFError):
            line.recv()
        job.is_called_off = True

    messages.quiet = True
    Thread(target=wait_for_the_end, daemon=True).start()
    with plain_errors():
        crawl(job)
