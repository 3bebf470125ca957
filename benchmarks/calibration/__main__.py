"""Bias and coverage of every estimator over seeded repeats, as a Markdown table. Fails if a target is missed.

python -m benchmarks.calibration [lists] [addresses] [walks] [coverage] [pages]
"""

import sys
from importlib import import_module

from benchmarks.calibration.populations import CNR_2000
from tests.support.calibration.scoring import MISSED, Row

REPEATS = {"lists": 1000, "addresses": 1000, "walks": 200, "coverage": 1000, "pages": 1000}


def line_of(row: Row) -> str:
    bias = "–" if row["bias"] is None else f"{row['bias']:+.1%}"
    coverage = "–" if row["coverage"] is None else f"{row['coverage']:.1%}"
    return f"| {row['estimator']} | {row['case']} | {row['repeats']:,} | {bias} | {coverage} | {row['note']} |"


def main(families: list[str]) -> bool:
    if unknown := set(families) - set(REPEATS):
        sys.exit(f"There is no {', '.join(sorted(unknown))}. Choose from {', '.join(REPEATS)}.")
    if not CNR_2000.exists():
        print("The cases on cnr-2000 need the public data in ../shared.", file=sys.stderr)
    print("| Estimator | Case | Repeats | Bias | Coverage | Note |\n|---|---|--:|--:|--:|---|")
    is_met = True
    for family in families or REPEATS:
        for row in import_module(f"benchmarks.calibration.{family}").rows(REPEATS[family]):
            print(line_of(row), flush=True)
            is_met &= MISSED not in str(row["note"])
    return is_met


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:]))
