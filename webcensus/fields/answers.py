"""Each field's answers for each part of `raw/`, kept in the cache for as long as both stay as they are."""

import shutil
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Lock

import pyarrow as pa
import pyarrow.parquet as pq

from webcensus.fields.definitions import Field
from webcensus.fields.worker import Answer, Body, Worker
from webcensus.processes import CORES
from webcensus.store.census import Census
from webcensus.store.files import written_whole
from webcensus.store.hashes import hashes_of
from webcensus.web.page_fields import READER_VERSION

# A body that a field does not match has one row, without a value.
SCHEMA = pa.schema(
    {"field_key": pa.string(), "body_key": pa.string(), "is_answered": pa.bool_(), "is_cut": pa.bool_()}
    | {"position": pa.int32(), "value": pa.string()}
)
_COLUMNS = ["body_hash", "media_type", "charset", "body"]
_BATCH_ROWS, _HELD_ROWS = 64, 10_000
# What a field may take in one build: some fifty times what a usual one does.
_SECONDS, _SECONDS_A_PAGE, _SECONDS_A_MEGABYTE = 5.0, 0.01, 0.5


def kept_answers(census: Census, fields: list[Field]) -> Iterator[pa.RecordBatch]:
    for files in _files(census, fields).values():
        for file in filter(Path.exists, files.values()):
            with pq.ParquetFile(file) as answers:
                yield from answers.iter_batches(_HELD_ROWS)


def answer_fields(census: Census, fields: list[Field]) -> None:
    """Answer what has not been yet, and drop what is no longer asked. The caller holds the census."""
    folder, files = census.cache / "fields", _files(census, fields)
    for unwanted in set(folder.glob("*/*")) - {file for each in files.values() for file in each.values()}:
        unwanted.unlink()
    for unwanted in set(folder.glob("*/")) - {folder / field.key for field in fields}:
        shutil.rmtree(unwanted)
    wanted = {
        part: {field: file for field, file in each.items() if not _is_whole(file)} for part, each in files.items()
    }
    with _Asking() as asking:
        for done in [asking.threads.submit(asking.answer, part, each) for part, each in wanted.items() if each]:
            done.result()


def _files(census: Census, fields: list[Field]) -> dict[Path, dict[Field, Path]]:
    """By the part to read, which is the copy of one whose pages were read again."""
    if not fields:
        return {}
    parts, copies, distinct = census.parts("captures"), census.reread_parts("captures"), {f.key: f for f in fields}
    files = {}
    for part, digest in zip(parts, hashes_of(census, parts).values(), strict=True):
        name = digest[:32] + f"-{READER_VERSION}" * (part in copies) + ".parquet"
        files[digest] = (
            copies.get(part, part),
            {each: census.cache / "fields" / key / name for key, each in distinct.items()},
        )
    return dict(files.values())


def _is_whole(file: Path) -> bool:
    with suppress(OSError, pa.ArrowException):
        return bool(pq.read_schema(file) == SCHEMA)
    return False


class _Asking(ExitStack):
    """A thread and a worker for each core. A field that is slow on page after page is given up for the rest."""

    def __init__(self) -> None:
        super().__init__()
        self._overdrawn: Counter[Field] = Counter()  # seconds
        self._lock, self._is_stopping = Lock(), Event()
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in (Worker() for _ in range(CORES)):
            self._idle.put(worker)
            self.callback(worker.close)
        self.threads = ThreadPoolExecutor(CORES)
        self.callback(self.threads.shutdown, cancel_futures=True)
        self.callback(self._is_stopping.set)

    def answer(self, part: Path, files: dict[Field, Path]) -> None:
        worker = self._idle.get()
        with ExitStack() as stack:
            stack.callback(self._idle.put, worker)
            writers = {field: stack.enter_context(_AnswerFile(field, file)) for field, file in files.items()}
            for key, body in _bodies_in(part):
                if self._is_stopping.is_set():
                    raise InterruptedError  # so that no half answer is kept
                asked = [field for field in files if self._overdrawn[field] < _SECONDS]
                answers = dict(zip(asked, worker.ask(body, [(f.kind, f.pattern) for f in asked]), strict=True))
                allowed = _SECONDS_A_PAGE + _SECONDS_A_MEGABYTE * len(body.body) / 1e6
                with self._lock:
                    self._overdrawn.update({field: each.seconds - allowed for field, each in answers.items()})
                for field, writer in writers.items():
                    writer.add(key, answers.get(field, Answer(None)))


def _bodies_in(part: Path) -> Iterator[tuple[str, Body]]:
    seen = set()
    with pq.ParquetFile(part) as file:
        for batch in file.iter_batches(_BATCH_ROWS, columns=_COLUMNS, use_threads=False):
            for body_hash, media_type, charset, body in zip(*(each.to_pylist() for each in batch.columns), strict=True):
                key = " ".join(filter(None, (body_hash, media_type, charset)))  # as in intermediate/fields/
                if body_hash and body is not None and key not in seen:
                    seen.add(key)
                    yield key, Body(body, media_type, charset)


class _AnswerFile(ExitStack):
    """It appears when the block ends well."""

    def __init__(self, field: Field, file: Path) -> None:
        super().__init__()
        file.parent.mkdir(parents=True, exist_ok=True)
        aside = self.enter_context(written_whole(file))
        self._writer = self.enter_context(pq.ParquetWriter(aside, SCHEMA, compression="zstd"))
        self._key, self._rows = field.key, list[tuple[object, ...]]()
        self.callback(self._flush)

    def add(self, body_key: str, answer: Answer) -> None:
        about = self._key, body_key, answer.values is not None, answer.is_cut
        self._rows += [(*about, *each) for each in enumerate(answer.values or [None], 1)]
        if len(self._rows) >= _HELD_ROWS / 5:
            self._flush()

    def _flush(self) -> None:
        if self._rows:
            self._writer.write_table(pa.table(list(map(list, zip(*self._rows, strict=True))), schema=SCHEMA))
        self._rows = []
