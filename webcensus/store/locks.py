"""The system's file locks, which end with a killed process."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

PARTS_LOCK = ".lock"


@contextmanager
def locked(path: Path, *, is_shared: bool = False, waits: bool = True) -> Iterator[None]:
    """Without `waits`, raises BlockingIOError if the lock is taken."""
    is_read_only = is_shared and path.exists() and not os.access(path, os.W_OK)
    with path.open("r" if is_read_only else "a+") as file:
        fcntl.flock(file, (fcntl.LOCK_SH if is_shared else fcntl.LOCK_EX) | (0 if waits else fcntl.LOCK_NB))
        yield


def is_locked(path: Path) -> bool:
    with path.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


@contextmanager
def parts_kept(raw: Path) -> Iterator[None]:
    """Meanwhile no writer merges its parts away."""
    with ExitStack() as stack:
        with suppress(OSError):  # nobody has merged yet, in a folder that we cannot write to
            stack.enter_context(locked(raw / PARTS_LOCK, is_shared=True))
        yield
