"""Turn the arguments of `rot` into its job."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from webcensus.errors import Refused
from webcensus.lists.cells import quoted
from webcensus.lists.dated_lists import read_dated_list
from webcensus.rot.job import LINKS, LIST, RotJob
from webcensus.rot.rows import Member
from webcensus.spiders.arguments import add_seeds
from webcensus.store.census import real_census
from webcensus.store.options import checked
from webcensus.web.urls import origin_of


def rot_job(
    *,
    census: Any = None,
    file: str | Iterable[str] = (),
    column: str | None = None,
    date_column: str | None = None,
    links: Any = False,
    memento: str | Iterable[str] = (),
    per_year: Any = None,
    random_seed: Any = None,
    **options: Any,
) -> RotJob:
    folder, paths = real_census(census), [file] if isinstance(file, str) else list(file)
    job = RotJob("rot", folder, folder.options().updated(options))
    given = {"per_year": per_year, "random_seed": random_seed}
    job.sampling = {name: checked(name, value) for name, value in given.items() if value is not None}
    if checked("links", links):
        if paths or job.sampling:
            raise Refused("--links checks every outbound link of the census, and takes no list and no sample size.")
        job.source = job.panel = LINKS
    elif paths:
        job.source, job.panel = LIST, ", ".join(sorted(Path(path).name for path in paths))
        for path in paths:
            _add_list(job, path, column, date_column)
    # An archive was typed by the user, so the guard treats it as a seed. It is never landed as one.
    add_seeds(job, memento, (), None)
    job.archives = [seed.url for seed in job.new_seeds]
    return job


def _add_list(job: RotJob, path: str, column: str | None, date_column: str | None) -> None:
    urls, problems, dates = read_dated_list(path, column, date_column)
    job.notes.append(
        f"{path}: " + (f"dates from {quoted(dates)}." if dates else "no dates found, so all of it is checked.")
    )
    job.warnings += problems
    for each in urls:
        job.listed.append(Member(each.typed.url, each.seen_at, False, each.fingerprint, each.typed.is_bare))
        if each.typed.credentials:
            job.credentials[origin_of(each.typed.url)] = each.typed.credentials
