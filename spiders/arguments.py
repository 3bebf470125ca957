"""Turn a spider's arguments, given as text with `-a` or as values by a command, into a job."""

import secrets
from collections.abc import Iterable
from os.path import isfile
from typing import Any

from webcensus.crawl.job import CrawlJob
from webcensus.errors import Refused
from webcensus.fetch.job import Job
from webcensus.store.census import Census, real_census
from webcensus.store.options import Options, checked
from webcensus.store.rows import Seed, SeedSource
from webcensus.web.typed import TypedUrl, typed_url, without_password
from webcensus.web.urls import origin_of

Texts = str | Iterable[str]


def crawl_job(
    kind: str,
    *,
    census: Any = None,
    seed: Texts = (),
    seeds: Texts = (),
    column: str | None = None,
    max_pages: Any = None,
    redis: str | None = None,
    workers: Any = None,
    **options: Any,
) -> CrawlJob:
    folder = real_census(census)
    job = CrawlJob(kind, folder, folder.options().updated(options))
    job.max_pages = None if max_pages is None else checked("max_pages", max_pages)
    job.redis, job.workers = redis, checked("workers", 1 if workers is None else workers)
    add_seeds(job, seed, seeds, column)
    return job


def add_seeds(job: Job, typed_seeds: str | Iterable[str], files: str | Iterable[str], column: str | None) -> None:
    found: dict[tuple[str, SeedSource], Seed] = {}

    def add(typed: TypedUrl, source: SeedSource, labels: dict[str, str]) -> None:
        if typed.credentials:
            job.credentials[origin_of(typed.url)] = typed.credentials
        earlier = found.get((typed.url, source))
        labels = (earlier.labels if earlier else {}) | labels
        found[typed.url, source] = Seed(typed.url, source, typed.is_bare, bool(typed.credentials), labels=labels)

    for text in typed_seeds.split() if isinstance(typed_seeds, str) else typed_seeds:
        add(_typed_seed(text), SeedSource.TYPED, {})
    for path in [files] if isinstance(files, str) else files:
        from webcensus.lists.reader import read_list  # its readers are slow to load

        listing = read_list(path, column)
        job.warnings += listing.problems
        for entry in listing.entries:
            add(entry.typed, SeedSource.LIST, entry.labels)
    job.new_seeds = list(found.values())


def _typed_seed(text: str) -> TypedUrl:
    if "://" not in text and isfile(text):  # noqa: PTH113 (Path raises on a long name)
        raise Refused(f"{text} is a file. To read seeds from it, use --seeds {text}.")
    try:
        return typed_url(text)
    except ValueError as error:
        raise Refused(f"The seed '{without_password(text)}' cannot be used: {error}.") from None


def fetching_options(census: Census, given: dict[str, Any]) -> Options:
    """The census's options, with those that every command that fetches takes."""
    if unknown := [name for name in given if name not in ("delay", "contact", "allow_network", "timeout")]:
        raise Refused(f"There is no option --{unknown[0].replace('_', '-')}.")
    return census.options().updated(given)


def paths_in(texts: Texts) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def sampling_seed(value: object) -> int:
    """Two runs that name none must not repeat one sample."""
    return secrets.randbelow(10**6) if value is None else int(checked("random_seed", value))
