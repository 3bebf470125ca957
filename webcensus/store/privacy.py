"""A census that holds pages fetched with a password is for its owner's eyes alone."""

import os
from pathlib import Path

_OTHERS = 0o077


def keep_new_files_private() -> None:
    """For the rest of this process, and in those that it starts."""
    os.umask(os.umask(_OTHERS) | _OTHERS)


def shut_others_out(folder: Path) -> None:
    for path in (folder, *folder.rglob("*")):
        if not path.is_symlink() and path.stat().st_uid == os.geteuid():
            path.chmod(path.stat().st_mode & ~_OTHERS)
