"""What a build costs as a census grows: after 1% more pages, after a new label, and with ten times the rounds.

python -m benchmarks.later_builds [PAGES]
"""

import sys
import tempfile
from datetime import timedelta
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from benchmarks.figures import Figure, in_turn, judged
from benchmarks.measuring import on_cores
from tests.support.bulk_census import land_census, unbuild
from webcensus.store.census import Census
from webcensus.store.parts import write_part
from webcensus.store.runs import Run
from webcensus.store.schemas import SCHEMAS
from webcensus.web.urls import host_of

PAGES, PAGES_A_SITE, PAGES_A_ROUND, ROUNDS = 1_500_000, 17, 10_000, (3, 30)
MOST_OF_A_FULL_BUILD, MOST_TIMES = 0.25, 10
_SCHEMA = SCHEMAS["captures"]


def seconds_to_build(census: Census) -> float:
    return on_cores(2, [sys.executable, "-m", "webcensus", "build", "--census", str(census.path)]).wall_seconds


def seconds_from_nothing(census: Census) -> float:
    unbuild(census)
    return seconds_to_build(census)


def one_percent_more(folder: Path, pages: int) -> bool:
    land_census(census := Census(folder / "growing"), pages, pages // PAGES_A_SITE)
    parts = sorted(census.parts("captures"), key=lambda part: part.stat().st_size)
    rows, held_back = pq.read_table(parts[-1]), sum(pq.read_metadata(part).num_rows for part in parts) // 100
    write_part(parts[-1], _SCHEMA, [rows.slice(0, len(rows) - held_back)])
    latest = parts[-1].with_stem(parts[-1].stem + "-later")

    def full() -> float:
        latest.unlink(missing_ok=True)
        census.sites_file.unlink(missing_ok=True)
        for receipt in census.raw.glob(f".receipts/*/{latest.stem}.*"):
            receipt.unlink()
        return seconds_from_nothing(census)

    def later() -> float:
        write_part(latest, _SCHEMA, [rows.slice(len(rows) - held_back)])
        return seconds_to_build(census)

    def labelled() -> float:
        census.sites_file.write_text(f"prefix,owner\n{host_of(rows['url'][0].as_py())},Library\n")
        return seconds_to_build(census)

    first, second, third = map(Figure, in_turn({"full": full, "later": later, "labelled": labelled}).values())
    print(f"a label in sites.csv takes {third:.0f} s: {third / first:.2f} of the build")
    finding = f"1% more than {pages:,} pages take {second:.0f} s against {first:.0f}: {second / first:.2f} of the build"
    return judged(finding, f"at most {MOST_OF_A_FULL_BUILD}", (second / first).median <= MOST_OF_A_FULL_BUILD)


def with_rounds(census: Census, rounds: int) -> Census:
    """Each round fetches every page again."""
    land_census(census, PAGES_A_ROUND, PAGES_A_ROUND // PAGES_A_SITE)
    first = pa.concat_tables(map(pq.read_table, census.parts("captures")))
    for number in range(2, rounds + 1):
        run = Run(census, "refresh", number, census.options().model_dump())
        changed = {
            "capture_id": pc.binary_join_element_wise(first["capture_id"], f"{number}", "-"),
            "run_id": pa.repeat(run.id, len(first)),
            "round": pa.repeat(number, len(first)),
            "fetched_at": pc.add(first["fetched_at"], timedelta(seconds=number)),
        }
        rows = pa.table([changed.get(name, first[name]) for name in _SCHEMA.names], _SCHEMA.names).cast(_SCHEMA)
        write_part(census.raw / f"captures/{run.id}.parquet", _SCHEMA, [rows])
        run.end("finished")
    return census


def more_rounds(folder: Path) -> bool:
    builds = {n: partial(seconds_from_nothing, with_rounds(Census(folder / f"{n}-rounds"), n)) for n in ROUNDS}
    few, many = map(Figure, in_turn(builds).values())
    finding = f"{ROUNDS[1]} rounds take {many:.0f} s against {few:.0f} for {ROUNDS[0]}: {many / few:.1f} times"
    return judged(finding, f"at most {MOST_TIMES}", (many / few).median <= MOST_TIMES)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        size = int(sys.argv[1]) if sys.argv[1:] else PAGES
        sys.exit(not all([more_rounds(Path(name)), one_percent_more(Path(name), size)]))
