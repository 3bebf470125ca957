"""`python -m tests.support.failing_build CENSUS STEP kill|full BUILT`: a build that fails during one of its steps.

From the start of STEP no file can grow past a few bytes, as on a full disk. With `kill`, the system ends the process
at that write instead, with no chance to tidy up. What dbt made in an earlier run is kept in BUILT, and used again.
"""

import resource
import shutil
import signal
import sys
from pathlib import Path

from webcensus.cli.app import run
from webcensus.cli.steps import warehouse
from webcensus.report import page
from webcensus.search import indexing
from webcensus.store import build, publish

STEPS = {
    "check_parts": warehouse,
    "backfill": warehouse,
    "_assemble": build,
    "_run_dbt": build,
    "_close": publish,
    "_write": indexing,
    "make_current": indexing,
    "write_text": page,
    "note_built": warehouse,
}


def main(census, step, fault, built):
    run_dbt = build._run_dbt

    def run_dbt_once(census, folder):
        if Path(built).exists():
            shutil.copytree(built, folder, dirs_exist_ok=True)
        else:
            run_dbt(census, folder)
            shutil.copytree(folder, built)

    if step != "_run_dbt":
        build._run_dbt = run_dbt_once
    if step in STEPS:
        real = getattr(STEPS[step], step)

        def failing(*arguments):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_FSIZE, (16, 16))
            return real(*arguments)

        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if fault == "kill" else signal.SIG_IGN)
        setattr(STEPS[step], step, failing)
    sys.argv[1:] = ["build", "--census", census]
    run()


if __name__ == "__main__":
    main(*sys.argv[1:])
