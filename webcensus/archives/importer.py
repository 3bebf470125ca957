"""One run of `import`: the record counts follow what this machine's cores, or a cluster's, have landed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from threading import Event
from typing import Protocol

from webcensus.archives.censuses import imports_of, runs_of
from webcensus.archives.filters import Filters
from webcensus.archives.record_counts import FileProgress, Stretch
from webcensus.errors import Failed
from webcensus.store.census import Census
from webcensus.store.runs import Run
from webcensus.store.s3 import Location


@dataclass(frozen=True)
class Import:
    census: Census
    files: list[FileProgress]
    filters: Filters
    advance: Callable[[int], None]  # is told of the bytes read
    stop: Event


class Readers(Protocol):
    def map(self, function: Callable[[Location], str], files: list[Location]) -> list[str]: ...

    def land(self, work: Import, run_id: str) -> Iterator[list[Stretch]]:
        """Each stretch comes once all its file's records up to its end are in `raw/`."""


def run_import(work: Import, others: list[Census], readers: Readers) -> None:
    """Moves the files on, until they are finished or it is stopped. The caller holds the census."""
    census, files = work.census, work.files
    run = Run(census, "import", None, {"filters": str(work.filters), "files": len(files)})
    for other in others:
        for event in runs_of(other):
            run.note("runs", event)
    run.flush()
    try:
        for stretches in readers.land(work, run.id):
            for stretch in stretches:
                for entry in files[stretch.file].entries(run.id, stretch):
                    run.note("imports", entry, weight=0)
            if others and all(progress.is_finished for progress in files):  # in one part with the last entries
                for entry in imports_of(others, census, work.filters):
                    run.note("imports", entry, weight=0)
            run.flush()
    except (Failed, OSError) as error:
        cause = str(error).rstrip(".")
        raise Failed(f"The import stopped: {cause}. What was landed is safe, and the same command goes on.") from None
    run.end("finished" if all(progress.is_finished for progress in files) else "interrupted")
