"""From the steps of a run of `walk` to its estimates and its uniform sample."""

from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from webcensus.estimate.intervals import Estimate, Interval
from webcensus.estimate.walks import estimates as walked
from webcensus.estimate.walks.checks import LEAST_INDEXED, MOST_R_HAT, MOST_SEPARATION, Checks, checks_of
from webcensus.estimate.walks.sample import Sample, sample_from_steps

_METHOD = "walk"
_MOST_DOMAINS = 50
_NO_BASE = "A size needs a base set: give a list of live pages with --base."
_ASSUMED = "Of the pages that links join to the seeds. Base pages gone since the index make it too high."


def walk_estimates(steps: pa.Table) -> list[Estimate]:
    """The estimate to go by comes first."""
    if not len(steps):
        return [Estimate(_METHOD, "pages", None, 0, None, "The run took no step.")]
    sample = _sample(steps)
    checks = checks_of(sample)
    pages = _pages(steps, sample, checks)
    mean_bytes, mean_links = (_row(f"mean_{name}", walked.mean_of(sample, steps[name])) for name in ("bytes", "links"))
    found = [pages, mean_bytes, mean_links]
    if pages.interval and mean_bytes.interval:
        total = pages.interval.times(mean_bytes.interval)
        found.insert(
            1, Estimate(_METHOD, "bytes", total, None, mean_bytes.sample_size, "The pages times their mean size.")
        )
    shares = list(walked.shares_of(sample, steps["domain"]).items())[:_MOST_DOMAINS]
    return [*found, *_checks(checks), *(replace(_row("domain_share", share), subject=name) for name, share in shares)]


def uniform_samples(steps: pa.Table) -> pa.Table:
    rows = [
        {"run_id": run_id, "url": url}
        for run_id in steps["run_id"].unique().to_pylist()
        for url in walked.uniform_pages(_sample(steps.filter(pc.field("run_id") == run_id)))
    ]
    return pa.Table.from_pylist(rows, pa.schema({"run_id": pa.string(), "url": pa.string()}))


def _sample(steps: pa.Table) -> Sample:
    return sample_from_steps(*(steps[name] for name in ("walk", "step", "url", "degree", "stay", "is_indexed")))


def _pages(steps: pa.Table, sample: Sample, checks: Checks) -> Estimate:
    base_size = steps["base_size"][0].as_py()
    size = walked.size_of(sample, steps["is_in_base"], base_size)
    pages = replace(_row("pages", size), observed=len(sample.urls))
    if pages.interval:
        return replace(pages, caveat=f"{_ASSUMED} {pages.caveat}".strip())
    reason = pages.caveat if base_size or checks.caveat else _NO_BASE
    return replace(pages, floor=size.low, caveat=f"Only a lower bound. {reason}")


def _row(quantity: str, found: walked.WalkEstimate) -> Estimate:
    """A figure without an interval describes only the walks, so it is what was observed and no estimate."""
    interval = None
    if found.value is not None and found.low is not None and found.high is not None:
        interval = Interval(found.value, found.low, found.high)
    caveat = found.caveat or ("" if interval else "No page gave this measure.")
    return Estimate(_METHOD, quantity, interval, found.value, found.effective_size, caveat)


def _checks(checks: Checks) -> Iterator[Estimate]:
    for quantity, subject, value in (
        ("ratio", f"split R-hat of log degree (at most {MOST_R_HAT})", checks.r_hat),
        (
            "ratio",
            f"a walk's overlap with itself, over that with others (at most {MOST_SEPARATION})",
            checks.separation,
        ),
        ("share", f"sample that the index knew (at least {LEAST_INDEXED:.0%})", checks.indexed_share),
    ):
        yield Estimate(_METHOD, quantity, None, value, None, subject=subject)
