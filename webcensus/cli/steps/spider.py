"""Run a spider for a command: progress, a log, what came of it, and the exit status."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from scrapy.crawler import AsyncCrawlerProcess, CrawlerProcessBase
from scrapy.settings import Settings
from scrapy.utils.conf import init_env
from scrapy.utils.project import ENVVAR

from webcensus.cli.steps.finishing import Results, finish
from webcensus.cli.steps.progress import showing_progress
from webcensus.cli.steps.summary import notes_on_sites, opening_line, summary_of
from webcensus.cli.steps.workers import child_workers
from webcensus.cli.terminal import DONE_IN_PART, tell
from webcensus.errors import Failed, Refused
from webcensus.fetch.job import Job
from webcensus.fetch.options import FetchOptions
from webcensus.fetch.session import Session
from webcensus.fetch.spider import CapturingSpider
from webcensus.fields.definitions import read_fields
from webcensus.processes import collect_garbage_seldom, signals_given_back
from webcensus.store.census import Census, InUse

_OURS = "webcensus.settings"
# The command shows its own counts, and Scrapy's cost a twentieth of a crawl.
_WITHOUT_COUNTS = dict.fromkeys(("scrapy.extensions.corestats.CoreStats", "scrapy.extensions.logstats.LogStats"))


def gather(spider: type[CapturingSpider], options: FetchOptions, results: Results | None = None) -> int:
    job = spider.job_class.of(options)
    if not options.no_build:
        read_fields(job.census.fields_file)  # a fault that would stop the build is told before the work
    return run_spider(spider, job, then=partial(finish, results=results, no_build=options.no_build))


def run_spider(spider: type[CapturingSpider], job: Job, *, then: Callable[[Census], None] | None) -> int:
    """`then` runs with the census held alone, unless the run was cut short."""
    settings = _settings()
    with ExitStack() as held:
        session = held.enter_context(spider.opened(job, settings))
        with _logging_to_file(session), showing_progress(session):
            status = run_session(AsyncCrawlerProcess(settings), spider, session)
        if not then or session.failure or session.ending == "interrupted":
            return status
        if job.shares_the_census:
            held.close()
            try:
                held.enter_context(job.census.held_for("build"))
            except InUse:
                tell("Another worker still has this folder. The last one to end builds it.")
                return status
        then(job.census)
    return status


def _settings() -> Settings:
    """Ours, under those of the module that SCRAPY_SETTINGS_MODULE, or a scrapy.cfg in this very folder, names."""
    settings = Settings({"LOG_INSTALL_ROOT_HANDLER": False}, "cmdline")
    settings.setmodule(_OURS, "default")
    try:
        if ENVVAR in os.environ or Path("scrapy.cfg").exists():
            init_env(os.environ.get("SCRAPY_PROJECT", "default"))
        settings.setmodule(module := os.environ.get(ENVVAR) or _OURS)
    except Exception as error:
        raise Refused(f"Cannot load the Scrapy settings {os.environ.get(ENVVAR, 'in scrapy.cfg')}: {error}") from None
    if module == _OURS:
        settings["EXTENSIONS"] = _WITHOUT_COUNTS
    else:
        tell(f"Using the Scrapy settings in {module}.")
    return settings


def run_session(process: CrawlerProcessBase, spider: type[CapturingSpider], session: Session, **own: str) -> int:
    for alert in session.job.alerts:
        tell(f"Warning: {alert}")
    for warning in session.job.warnings:
        tell(f"Left out: {warning}")
    for line in (opening_line(session), *notes_on_sites(session)):
        tell(line)
    collect_garbage_seldom()  # or each full collection would walk every host
    process.crawl(spider, session=session, **own)
    with signals_given_back(), child_workers(session.job, partial(run_spider, spider, then=None)):
        process.start()
    if process.bootstrap_failed:
        raise Failed(f"Scrapy could not start. See the log in {session.job.census.shown / 'logs'}.")
    for what, (count, example) in session.notices.items():
        tell(f"Warning: {count:,} x {what} ({example})")
    status, lines = summary_of(session)
    for line in lines:
        tell(line)
    return status or (DONE_IN_PART if session.job.warnings else 0)


@contextmanager
def _logging_to_file(session: Session) -> Iterator[None]:
    handler = logging.FileHandler(session.job.census.logs / f"{session.run.id}.log", encoding="utf-8")
    handler.setLevel(logging.INFO)
    handler.setFormatter(logging.Formatter("%(asctime)s [%(name)s] %(levelname)s: %(message)s"))
    logging.raiseExceptions = False  # a full disk gets one message of ours, not a traceback a line
    logging.disable(logging.DEBUG)  # or Scrapy makes two records a request, for nobody
    logging.root.addHandler(handler)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
        with suppress(OSError):
            handler.close()
