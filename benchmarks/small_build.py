"""A first build of 100 pages, beside the released version's; then an `estimate`, a `rot`, and a build of nothing new.

Each version lands its own census. dbt has compiled our project once before, as it has for any installation's second
census; the cost of that is printed too.
"""

import os
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure, in_turn, judged
from benchmarks.measuring import Cost, cost_of
from benchmarks.released import land_released_census, released_python
from tests.support.bulk_census import land_census, unbuild
from tests.support.server import serving_routes
from webcensus.store.census import Census
from webcensus.store.publish import open_published

PAGES, SITES = 100, 14
MOST_OF_THE_RELEASE, MOST_OF_A_FIRST_BUILD, MOST_IDLE_SECONDS = 0.6, 0.5, 2
WEBCENSUS = [sys.executable, "-m", "webcensus"]


def command(census: Census, *words: str | Path) -> Cost:
    return cost_of([*WEBCENSUS, *map(str, words), "--census", str(census.path)])


def first_build(landed: Census, census: Census) -> Cost:
    shutil.rmtree(census.path, ignore_errors=True)
    shutil.copytree(landed.path, census.path)
    cost = command(census, "build")
    with open_published(census) as warehouse:
        [(pages,)] = warehouse.sql("select count(*) from pages").fetchall()
    assert PAGES <= pages <= 1.1 * PAGES, pages
    return cost


def released_build(census: Census) -> Cost:
    unbuild(census)
    return cost_of([*released_python(), "-m", "webcensus", "build", "--census", str(census.path)])


def main() -> bool:
    with tempfile.TemporaryDirectory() as name, serving_routes(Path(name, "web")) as web:
        folder = Path(name)
        landed, census, old = (Census(folder / each) for each in ("landed", "census", "old"))
        land_census(landed, PAGES, SITES)
        land_released_census(old.path, PAGES, SITES)
        web.routes = {f"http://a.example/{number}": f"<title>Page {number}</title>" for number in range(20)}
        web.write_names()
        shutil.copy(web.census / "names.txt", landed.path)
        for file, numbers in (("one.txt", range(15)), ("two.txt", range(5, 25))):
            (folder / file).write_text("".join(f"http://a.example/{number}\n" for number in numbers))
        os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
        print(f"the first of an installation: {first_build(landed, census).cpu_seconds:.1f} CPU s")
        politely = ("--delay", "0", "--allow-network", "127.0.0.0/8")
        costs = in_turn(
            {
                "released": partial(released_build, old),
                "first build": partial(first_build, landed, census),
                "nothing changed": partial(command, census, "build"),
                "estimate": partial(command, census, "estimate", folder / "one.txt", folder / "two.txt"),
                "rot": partial(command, census, "rot", folder / "two.txt", *politely),
            }
        )
    cpu = {name: Figure(cost.cpu_seconds for cost in each) for name, each in costs.items()}
    for name, seconds in cpu.items():
        print(f"{name:16} {seconds:.1f} CPU s")
    idle = Figure(cost.wall_seconds for cost in costs["nothing changed"])
    ratios = [("first build", "released", MOST_OF_THE_RELEASE)]
    ratios += [(name, "first build", MOST_OF_A_FIRST_BUILD) for name in ("estimate", "rot")]
    return all(
        [
            *(
                judged(
                    f"{ours}: {cpu[ours] / cpu[peer]:.2f} of {peer}",
                    f"at most {most}",
                    (cpu[ours] / cpu[peer]).median <= most,
                )
                for ours, peer, most in ratios
            ),
            judged(
                f"{idle:.2f} s with nothing changed", f"under {MOST_IDLE_SECONDS} s", idle.median < MOST_IDLE_SECONDS
            ),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
