"""`webcensus build` on two cores, with report, atlas and index, of a census as large as Bray's, beside the release.

It needs about 30 GB in the temporary folder. `python -m benchmarks.build_cost 10` takes a tenth of the size.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure, in_turn, judged
from benchmarks.measuring import Cost, on_cores
from benchmarks.released import land_released_census, released_python
from tests.support.bulk_census import LINKS_A_PAGE, land_census, unbuild
from webcensus.search.searching import SearchIndex
from webcensus.store.census import Census
from webcensus.store.publish import open_published

PAGES, SITES, URLS = 1_500_000, 90_000, 11_000_000
MOST_MEGABYTES, MOST_RATIO = 4000, 1.25
_SLACK = 1.1

_COUNTED = {"pages": "pages", "links": "links", "sites": "sites where is_in_scope", "URLs": "urls"}


def build(census: Census, divisor: int) -> Cost:
    cost = on_cores(2, [sys.executable, "-m", "webcensus", "build", "--census", str(census.path)])
    counts = checked_counts(census, divisor)
    print(
        f"{', '.join(f'{count:,} {name}' for name, count in counts.items())}: {cost.wall_seconds:.0f} s, "
        f"{cost.cpu_seconds:.0f} CPU s, {cost.peak_megabytes:,.0f} MB; "
        f"raw/ {_gigabytes(census.raw):.1f} GB, {_gigabytes(census.path):.1f} GB when built",
        flush=True,
    )
    unbuild(census)
    return cost


def checked_counts(census: Census, divisor: int) -> dict[str, int]:
    """What was published must be at least as large as claimed, and not much larger."""
    with open_published(census) as warehouse:
        counts = {
            name: warehouse.sql(f"select count(*) from {rows}").fetchall()[0][0] for name, rows in _COUNTED.items()
        }
        [(documents,)] = warehouse.sql("select count(*) from documents").fetchall()
    for (name, count), claimed in zip(counts.items(), (PAGES, LINKS_A_PAGE * PAGES, SITES, URLS), strict=True):
        assert claimed <= count * divisor <= claimed * _SLACK, f"{count:,} {name}"
    assert SearchIndex(census).opened().searcher.num_docs == counts["pages"] + documents
    assert (census.report / "atlas.html").exists()
    return counts


def _gigabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*")) / 1e9


def released_build(census: Census) -> Cost:
    cost = on_cores(2, [*released_python(), "-m", "webcensus", "build", "--census", str(census.path)])
    unbuild(census)
    return cost


def main(divisor: int) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        census, old = Census(Path(folder, "census")), Census(Path(folder, "old"))
        land_census(census, PAGES // divisor, SITES // divisor)
        land_released_census(old.path, PAGES // divisor, SITES // divisor)
        costs = in_turn({"ours": partial(build, census, divisor), "released": partial(released_build, old)})
    ours, released = (Figure(cost.wall_seconds for cost in each) for each in costs.values())
    memory, ratio = Figure(cost.peak_megabytes for cost in costs["ours"]), ours / released
    fits = judged(f"{memory:,.0f} MB at the peak", f"under {MOST_MEGABYTES:,}", max(memory.values) < MOST_MEGABYTES)
    finding = f"{ours:.0f} s against the release's {released:.0f}: {ratio:.2f} times"
    return fits & judged(finding, f"at most {MOST_RATIO}", ratio.median <= MOST_RATIO)


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 1))
