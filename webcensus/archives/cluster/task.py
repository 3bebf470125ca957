"""What a Dask worker does: read some files whole, into a folder of their own inside the census.

Dask may run a task twice, or lose its worker halfway. So nothing here writes to `raw/`: the command moves the parts of
the one try that it hears of. The files are read in a process of their own, which makes use of a core whatever the
worker's threads, and keeps our limits on memory off the worker.
"""

import pickle
import subprocess
import sys
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from tempfile import mkdtemp

from webcensus.archives.batches import batches_of
from webcensus.archives.filters import Filters
from webcensus.archives.record_counts import FileProgress, Stretch
from webcensus.archives.workers import Worker
from webcensus.errors import Failed
from webcensus.processes import collect_garbage_seldom, end_with_the_input
from webcensus.web.page_fields import READER_VERSION

_TASK, _RESULT, _LOG = "task.pickle", "result.pickle", "log.txt"


def _program() -> str:
    return f"webcensus {version('webcensus')} with page reader {READER_VERSION}"


@dataclass(frozen=True)
class Task:
    folder: Path
    run_id: str
    filters: Filters
    files: dict[int, FileProgress]  # by their places in the import
    program: str = field(default_factory=_program)


def run_task(task: Task) -> tuple[Path, list[Stretch]]:
    """Returns a folder like `raw/`, and what it holds."""
    if task.program != _program():
        raise Failed(f"a worker has {_program()}, and this machine {task.program}")
    if not task.folder.is_dir():
        raise Failed(f"a worker cannot see {task.folder.parents[1]}. Every machine needs the census at that path")
    folder = Path(mkdtemp(dir=task.folder))
    folder.chmod(task.folder.stat().st_mode)
    (folder / _TASK).write_bytes(pickle.dumps(task))
    command = [sys.executable, "-P", "-m", __name__, str(folder)]
    with (folder / _LOG).open("wb") as log, subprocess.Popen(command, stdin=subprocess.PIPE, stderr=log) as reader:
        status = reader.wait()
    if status:
        said = (folder / _LOG).read_text(errors="replace").splitlines()
        raise Failed(said[-1] if said else f"a reader ended with status {status}, perhaps for want of memory")
    return folder, pickle.loads((folder / _RESULT).read_bytes())


def _read(folder: Path) -> None:
    task: Task = pickle.loads((folder / _TASK).read_bytes())
    for table in ("captures", "probes"):
        (folder / table).mkdir()
    worker, places = Worker(folder, task.run_id, task.filters), list(task.files)
    stretches = [
        stretch._replace(file=places[stretch.file])
        for batch in batches_of(list(task.files.values()), lambda _: None)
        for stretch in worker.work_on(batch)
    ]
    (folder / _RESULT).write_bytes(pickle.dumps(stretches))


if __name__ == "__main__":
    end_with_the_input()
    collect_garbage_seldom()
    try:
        _read(Path(sys.argv[1]))
    except (Failed, OSError) as error:
        sys.exit(str(error))
