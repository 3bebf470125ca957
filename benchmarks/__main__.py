"""Run the benchmarks named, or all of them, one at a time. Fails, at the end, if any target was missed.

python -m benchmarks [NAME...]
"""

import os
import subprocess
import sys

ALL = (
    "crawl_cost", "import_cost", "cluster_cost", "input_cost", "frontier_cost", "build_cost", "small_build",
    "later_builds", "worker_cost", "politeness", "import_memory", "atlas_cost", "live_search", "search_cost",
    "render_cost", "calibration",
)  # fmt: skip
ON_THE_DOC_WEB = {"crawl_cost", "import_cost", "cluster_cost", "worker_cost"}


def has_passed(name: str) -> bool:
    print(f"\n== {name}", flush=True)
    network = [os.environ.get("DOCWEB", "../shared/testweb/docweb")] * (name in ON_THE_DOC_WEB)
    return subprocess.run([*network, sys.executable, "-m", f"benchmarks.{name}"]).returncode == 0


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(ALL):
        sys.exit(f"There is no {', '.join(sorted(unknown))}. Choose from {', '.join(ALL)}.")
    if failed := [name for name in sys.argv[1:] or ALL if not has_passed(name)]:
        sys.exit(f"\nMissed a target, or failed: {', '.join(failed)}")
