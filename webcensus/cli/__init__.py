"""The command line: one short module a command."""

import os

from webcensus.processes import collect_garbage_seldom


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small, and idle threads spin as they start
    collect_garbage_seldom()
    from webcensus.cli.app import run

    run()
