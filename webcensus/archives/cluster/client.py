"""Hand an import's files to a Dask scheduler, and take in what its workers have read."""

import logging
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib.util import find_spec
from queue import Empty, SimpleQueue
from threading import Event
from typing import Any

from webcensus.archives.cluster.task import Task, run_task
from webcensus.archives.importer import Import
from webcensus.archives.record_counts import FileProgress, Stretch
from webcensus.archives.sources import name_of
from webcensus.errors import Failed, Refused
from webcensus.store.files import work_folder
from webcensus.store.receipts import move_part, receipted_parts
from webcensus.store.s3 import Location
from webcensus.web.limits import MIB

# Small files share a task, since each costs a second to start and makes parts of its own.
_MOST_TASK_BYTES, _TASKS_A_CORE = 256 * MIB, 2
_CONNECT_SECONDS = 15


@contextmanager
def cluster_at(address: str) -> Iterator["Cluster"]:
    if not find_spec("distributed"):
        raise Refused('--cluster needs Dask. In the folder of webcensus\'s source, run: pip install ".[cluster]"')
    from distributed import Client

    for name in ("distributed", "distributed.client"):  # what matters comes back as a task's fault
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError):
        raise Refused("--cluster takes the address of a Dask scheduler, such as tcp://hub:8786.") from None
    except OSError:
        raise Failed(f"No Dask scheduler answers at {address}.") from None
    with client:
        yield Cluster(client)


class Cluster:
    def __init__(self, client: Any) -> None:
        self._client = client

    @property
    def cores(self) -> int:
        return int(sum(self._client.nthreads().values()))

    def map(self, function: Callable[[Location], str], files: list[Location]) -> list[str]:
        with _as_failure():
            return list(self._client.gather(self._client.map(function, files, pure=False)))

    def land(self, work: Import, run_id: str) -> Iterator[list[Stretch]]:
        """A task that fails costs only its own files, and is told of at the end."""
        faults: list[str] = []
        with work_folder(work.census.cache, "import") as folder:
            folder.chmod(work.census.raw.stat().st_mode)  # the workers may run as another user of the same group
            tasks = [Task(folder, run_id, work.filters, files) for files in _shared_out(work.files, self.cores)]
            waiting = dict(zip(self._client.map(run_task, tasks, pure=False), tasks, strict=True))
            try:
                for future in _as_ended(list(waiting), work.stop):
                    files = waiting.pop(future).files.values()
                    try:
                        yield _taken_in(future, work)
                    except Failed as fault:
                        faults.append(f"{fault} (reading {name_of(next(iter(files)).source)})")
                    work.advance(sum(progress.source.size for progress in files))
            finally:
                with suppress(Exception):  # the scheduler may be gone
                    self._client.cancel(list(waiting))
        if faults:
            raise Failed(faults[0] + f", and {len(faults) - 1:,} more of the tasks failed" * bool(faults[1:]))


def _as_ended(futures: list[Any], stop: Event) -> Iterator[Any]:
    """Unlike Dask's `as_completed`, it can be stopped while it waits."""
    ended: SimpleQueue[Any] = SimpleQueue()
    for future in futures:
        future.add_done_callback(ended.put)
    left = len(futures)
    while left and not stop.is_set():
        with suppress(Empty):
            yield ended.get(timeout=0.2)
            left -= 1


def _taken_in(future: Any, work: Import) -> list[Stretch]:
    with _as_failure():
        folder, stretches = future.result()
    future.release()  # or Dask would read the files again if it lost that worker
    for part in receipted_parts(folder):
        move_part(part, work.census.raw)
    shutil.rmtree(folder, ignore_errors=True)
    return list(stretches)


@contextmanager
def _as_failure() -> Iterator[None]:
    try:
        yield
    except CancelledError:
        raise Failed("the connection to the Dask scheduler was lost") from None
    except FileNotFoundError as error:
        raise Failed(f"A worker cannot see {error.filename}. Every machine needs the files at the same path.") from None
    except Failed:
        raise
    except Exception as error:  # a worker's own, such as that it lacks webcensus
        raise Failed(f"Dask reports {type(error).__name__}: {str(error).partition(chr(10))[0]}") from None


def _shared_out(files: list[FileProgress], cores: int) -> Iterator[dict[int, FileProgress]]:
    total = sum(progress.source.size for progress in files)
    enough = min(total / (_TASKS_A_CORE * max(cores, 1)), _MOST_TASK_BYTES)
    group: dict[int, FileProgress] = {}
    size = 0
    for place, progress in enumerate(files):
        source = progress.source
        if group and size + source.size / 2 > enough:
            yield group
            group, size = {}, 0
        group[place] = replace(progress, source=replace(source, path=source.path.absolute()))
        size += source.size
    yield group
