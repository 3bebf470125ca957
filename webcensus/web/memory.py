"""A ceiling on what a parser may allocate.

The HTML standard reopens every unclosed `<b>` in each new paragraph, so 100 kB of markup can make gigabytes of tree.
No count of tags foretells that, so the system is asked to refuse the memory. Only Linux does.
"""

import os
import resource
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

_USAGE = Path("/proc/self/statm")
_CAN_BE_CAPPED = _USAGE.exists()


@cache
def _usage_of(_process: int) -> int:
    """Kept open, since it is read for every page. A forked process needs its own."""
    return os.open(_USAGE, os.O_RDONLY)


@contextmanager
def growing_by_at_most(size: int) -> Iterator[None]:
    """Meanwhile this process is refused more than `size` further bytes. For one thread at a time."""
    if not _CAN_BE_CAPPED:
        yield
        return
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    ceiling = int(os.pread(_usage_of(os.getpid()), 200, 0).split()[5]) * resource.getpagesize() + size
    resource.setrlimit(resource.RLIMIT_DATA, (ceiling if soft == resource.RLIM_INFINITY else min(ceiling, soft), hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))


def lift_ceiling() -> None:
    """A process that one thread starts while another parses has inherited that ceiling."""
    hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
    resource.setrlimit(resource.RLIMIT_DATA, (hard, hard))
