"""Turn the arguments of a walk, as text or as values, into its job."""

from typing import Any

from webcensus.errors import Refused
from webcensus.estimate.walks import job as walk_job
from webcensus.estimate.walks.job import WalkJob
from webcensus.spiders.arguments import Texts, add_seeds, fetching_options, paths_in, sampling_seed
from webcensus.store.census import Census, real_census
from webcensus.store.options import Options, bounded


def walking_job(
    *,
    census: Any = None,
    seed: Texts = (),
    seeds: Texts = (),
    column: str | None = None,
    steps: Any = None,
    walks: Any = None,
    index: Texts = (),
    base: str | None = None,
    scope: Any = None,
    within: Any = None,
    random_seed: Any = None,
    **shared: Any,
) -> WalkJob:
    folder, bounds = real_census(census), Options().updated({"scope": scope, "within": within})
    if steps is None:
        raise Refused("Say how far to walk, with --steps N. Some thousands are needed for an interval.")
    job = WalkJob(
        "walk",
        folder,
        fetching_options(folder, shared),
        steps=bounded("steps", steps, int, 1, walk_job.MOST_STEPS),
        walks=bounded("walks", walks, int, walk_job.WALKS, walk_job.MOST_WALKS) or walk_job.WALKS,
        random_seed=sampling_seed(random_seed),
        scope_kind=bounds.scope,
        within=bounds.within,
        other_censuses=list(map(_index, paths_in(index))),
    )
    add_seeds(job, seed, seeds, column)
    if base:
        from webcensus.estimate.lists.compared import Columns, read_compared  # its readers are slow to load

        columns = Columns([column] if column else [])
        listed = read_compared(base, columns)
        if not seeds:
            columns.check_each_was_used()
        job.base_name, job.base = listed.name, listed.sizes
        job.warnings += listed.problems
    return job


def _index(path: str) -> Census:
    census = Census(path)
    if not census.exists:
        raise Refused(f"--index takes a census folder, and there is no census in {census.shown}.")
    census.options()  # refuses a newer format
    return census
