"""Import on this machine: this process frames the records, and one worker a core reads them."""

import pickle
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from webcensus.archives import workers
from webcensus.archives.batches import Segment, batches_of
from webcensus.archives.importer import Import
from webcensus.archives.record_counts import Stretch
from webcensus.errors import Failed
from webcensus.processes import CORES, deaf_to_ctrl_c, worker_pool
from webcensus.store.files import work_folder
from webcensus.store.s3 import Location

_MOST_UNDER_WAY = CORES + 2


class Cores:
    def map(self, function: Callable[[Location], str], files: list[Location]) -> list[str]:
        with ThreadPoolExecutor(CORES) as threads:
            return list(threads.map(function, files))

    def land(self, work: Import, run_id: str) -> Iterator[list[Stretch]]:
        under_way: deque[Future[list[Stretch]]] = deque()
        try:
            with (
                work_folder(work.census.cache, "import") as folder,
                worker_pool(workers.start, work.census.raw, run_id, work.filters) as pool,
            ):
                for number, batch in enumerate(batches_of(work.files, work.advance)):
                    if len(under_way) == _MOST_UNDER_WAY:
                        yield under_way.popleft().result()
                    if work.stop.is_set():
                        break
                    file = _handed_over(batch, folder / str(number % _MOST_UNDER_WAY))
                    with deaf_to_ctrl_c():  # the pool starts workers as it needs them
                        under_way.append(pool.submit(workers.work_on, file))
                yield from (future.result() for future in under_way)
        except BrokenProcessPool:
            raise Failed("a worker was killed, perhaps for want of memory") from None


def _handed_over(batch: list[Segment], path: Path) -> Path:
    """A file costs less than a pipe, and frees this process's memory at once. Overwriting costs less still."""
    path.touch()
    with path.open("rb+") as file:
        pickle.dump(batch, file)
    for segment in batch:
        segment.items.clear()
    return path
