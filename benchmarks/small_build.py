"""`webcensus build` on 100 pages, beside a bare `dbt build` and `dbt docs generate`; then again, with nothing changed.

Both start with no cache. The peer builds the same models and data tests, and makes the same docs with the same flags.
Its second command may use the parse that its first has left.
"""

import shutil
import sys
import tempfile
from functools import partial
from importlib.resources import files
from pathlib import Path

from benchmarks.figures import Figure, in_turn, judged
from benchmarks.measuring import Cost, cost_of
from tests.support.bulk_census import land_census, unbuild
from webcensus.store.census import ENVIRONMENT_VARIABLE, Census
from webcensus.store.publish import open_published

PAGES, SITES = 100, 14
MOST_RATIO, MOST_IDLE_SECONDS = 1.5, 2
_PEER = (["build", "--exclude", "resource_type:unit_test"], ["docs", "generate", "--static", "--no-compile"])


def ours(census: Census) -> Cost:
    return cost_of([sys.executable, "-m", "webcensus", "build", "--census", str(census.path)])


def ours_afresh(census: Census) -> Cost:
    unbuild(census)
    cost = ours(census)
    with open_published(census) as warehouse:
        [(pages,)] = warehouse.sql("select count(*) from pages").fetchall()
    assert PAGES <= pages <= 1.1 * PAGES, pages
    return cost


def bare_dbt(census: Census) -> Cost:
    unbuild(census)
    leftovers = shutil.ignore_patterns("target", "logs", "dev.*")
    project = shutil.copytree(str(files("webcensus.warehouse")), census.cache / "project", ignore=leftovers)
    dbt = ["env", f"--chdir={project}", f"{ENVIRONMENT_VARIABLE}={census.path}", f"{Path(sys.executable).parent}/dbt"]
    costs = [cost_of([*dbt, *command]) for command in _PEER]
    return Cost(
        sum(cost.cpu_seconds for cost in costs),
        sum(cost.wall_seconds for cost in costs),
        max(cost.peak_megabytes for cost in costs),
        max(cost.largest_process_megabytes for cost in costs),
    )


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        land_census(census := Census(folder), PAGES, SITES)
        ways = {"bare dbt": bare_dbt, "ours": ours_afresh, "nothing changed": ours}
        costs = in_turn({name: partial(way, census) for name, way in ways.items()})
    cpu = {name: Figure(cost.cpu_seconds for cost in each) for name, each in costs.items()}
    wall = {name: Figure(cost.wall_seconds for cost in each) for name, each in costs.items()}
    for name in ways:
        print(f"{name:16} {cpu[name]:.1f} CPU s, {wall[name]:.1f} s")
    ratio, idle = cpu["ours"] / cpu["bare dbt"], wall["nothing changed"]
    return all(
        [
            judged(f"{ratio:.2f} times the CPU of bare dbt", f"at most {MOST_RATIO}", ratio.median <= MOST_RATIO),
            judged(
                f"{idle:.2f} s with nothing changed", f"under {MOST_IDLE_SECONDS} s", idle.median < MOST_IDLE_SECONDS
            ),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
