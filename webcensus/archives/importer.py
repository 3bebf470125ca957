"""One run of `import`: this process frames records and keeps the record counts, and one worker a core reads them."""

import pickle
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from threading import Event

from webcensus.archives import workers
from webcensus.archives.batches import Segment, batches_of
from webcensus.archives.censuses import imports_of, runs_of
from webcensus.archives.filters import Filters
from webcensus.archives.record_counts import FileProgress, RecordCounts
from webcensus.errors import Failed
from webcensus.processes import CORES, deaf_to_ctrl_c, worker_pool
from webcensus.store.census import Census
from webcensus.store.files import work_folder
from webcensus.store.runs import Run


def run_import(
    census: Census,
    files: list[FileProgress],
    others: list[Census],
    filters: Filters,
    advance: Callable[[int], None],
    stop: Event,
) -> None:
    """Moves the files on, until they are finished or `stop` is set. The caller holds the census."""
    run = Run(census, "import", None, {"filters": str(filters), "files": len(files)})
    for other in others:
        for event in runs_of(other):
            run.note("runs", event)
    run.flush()
    most_under_way = CORES + 2
    begin = (census.raw, run.id, filters)
    under_way: deque[tuple[list[Segment], Future[list[RecordCounts]]]] = deque()

    def settle_oldest() -> None:
        """In order, so that every record before a file's last entry has been landed."""
        batch, all_counts = under_way.popleft()
        for segment, counts in zip(batch, all_counts.result(), strict=True):
            for entry in files[segment.progress].entries(run.id, segment.records_read, segment.is_last, counts):
                run.note("imports", entry, weight=0)
        if others and all(progress.is_finished for progress in files):  # in one part with the last entries
            for entry in imports_of(others, census, filters):
                run.note("imports", entry, weight=0)
        run.flush()

    try:
        with (
            work_folder(census.cache, "import") as folder,
            worker_pool(workers.start, *begin) as pool,
        ):
            for number, batch in enumerate(batches_of(files, advance)):
                if len(under_way) == most_under_way:
                    settle_oldest()
                if stop.is_set():
                    break
                file = _handed_over(batch, folder / str(number % most_under_way))
                with deaf_to_ctrl_c():  # the pool starts workers as it needs them
                    under_way.append((batch, pool.submit(workers.work_on, file)))
            while under_way:
                settle_oldest()
    except (BrokenProcessPool, OSError) as error:
        cause = error if isinstance(error, OSError) else "a worker was killed, perhaps for want of memory"
        raise Failed(f"The import stopped: {cause}. What was landed is safe, and the same command goes on.") from None
    run.end("finished" if all(progress.is_finished for progress in files) else "interrupted")


def _handed_over(batch: list[Segment], path: Path) -> Path:
    """A file costs less than a pipe, and frees this process's memory at once. Overwriting costs less still."""
    path.touch()
    with path.open("rb+") as file:
        pickle.dump(batch, file)
    for segment in batch:
        segment.items.clear()
    return path
