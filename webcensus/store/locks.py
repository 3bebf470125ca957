"""The system's file locks, which end with a killed process."""

import fcntl
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

PARTS_LOCK = ".lock"


@contextmanager
def locked(path: Path, *, is_shared: bool = False, waits: bool = True) -> Iterator[None]:
    """Without `waits`, raises BlockingIOError if the lock is taken."""
    with path.open("a+") as file:
        fcntl.flock(file, (fcntl.LOCK_SH if is_shared else fcntl.LOCK_EX) | (0 if waits else fcntl.LOCK_NB))
        yield


@contextmanager
def parts_kept(raw: Path) -> Iterator[None]:
    """Meanwhile no writer merges its parts away."""
    with ExitStack() as stack:
        with suppress(OSError):  # nobody merges in a folder that cannot be written to
            stack.enter_context(locked(raw / PARTS_LOCK, is_shared=True))
        yield
