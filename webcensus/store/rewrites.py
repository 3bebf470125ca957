"""Replace and remove many files of a census as one step: a kill leaves none of it done, or all once it is next held."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from webcensus.store.files import UNFINISHED
from webcensus.store.locks import PARTS_LOCK, locked

_DECIDED = ".rewrite"
_REMOVED = ".removed.json"


@dataclass
class Rewrite:
    folder: Path  # laid out as the census is; its files take the place of the census's
    removed: list[Path] = field(default_factory=list)


@contextmanager
def rewriting(census: Path) -> Iterator[Rewrite]:
    """The caller holds the census alone."""
    rewrite = Rewrite(census / f"{_DECIDED}{UNFINISHED}")
    rewrite.folder.mkdir()
    try:
        yield rewrite
        names = [str(path.relative_to(census)) for path in rewrite.removed]
        (rewrite.folder / _REMOVED).write_text(json.dumps(names))
        os.sync()
        rewrite.folder.rename(census / _DECIDED)
    finally:
        finish_rewrite(census)


def finish_rewrite(census: Path) -> None:
    """Carries out one that was decided, and drops one that was not."""
    shutil.rmtree(census / f"{_DECIDED}{UNFINISHED}", ignore_errors=True)
    decided = census / _DECIDED
    if not decided.exists():
        return
    with locked(census / "raw" / PARTS_LOCK):
        if (removed := decided / _REMOVED).exists():
            for name in json.loads(removed.read_bytes()):
                if ".." not in Path(name).parts and not Path(name).is_absolute():
                    (census / name).unlink(missing_ok=True)
            removed.unlink()
        for path in [path for path in decided.rglob("*") if path.is_file() and path.name != PARTS_LOCK]:
            place = census / path.relative_to(decided)
            place.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(path, place)
        shutil.rmtree(decided, ignore_errors=True)
