"""`python -m tests.support.failing_build CENSUS STEP kill|full`: a build that fails during one of its steps.

From the start of STEP no file can grow past a few bytes, as on a full disk. With `kill`, the system ends the process
at that write instead, with no chance to tidy up.
"""

import resource
import signal
import sys

from webcensus.cli.app import run
from webcensus.cli.steps import warehouse
from webcensus.report import page
from webcensus.search import indexing
from webcensus.store import build, publish

STEPS = {
    "check_parts": warehouse,
    "backfill": warehouse,
    "assemble": build,
    "run_dbt": build,
    "_close": publish,
    "_write": indexing,
    "make_current": indexing,
    "write_text": page,
    "note_built": warehouse,
}


def main(census, step, fault):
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
