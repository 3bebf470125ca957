"""Parts that are missing or damaged, and the step that brings back what each held."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from webcensus.errors import Failed
from webcensus.store import receipts
from webcensus.store.census import NO_ROWS, Census
from webcensus.store.history import history_of
from webcensus.store.locks import parts_kept

_SHOWN = 10
_GATHERING = ("crawl", "refresh", "import")


@dataclass(frozen=True)
class Loss:
    part: Path
    fault: str
    run_id: str = ""
    command: str = ""  # the one that brings its rows back; none if its run is unknown
    files: tuple[str, ...] = ()  # those that must be imported again

    def __str__(self) -> str:
        return f"The part raw/{self.part.parent.name}/{self.part.name} is {self.fault}."


def faults_in(census: Census, *, may_write: bool = False) -> dict[Path, str]:
    """With `may_write`, each sound part is given an up-to-date receipt, so that it need not be read again."""
    with parts_kept(census.raw):
        parts = {*receipts.receipted_parts(census.raw), *census.all_parts()}
        return {part: fault for part in sorted(parts) if (fault := _fault_of(part, may_write))}


def _fault_of(part: Path, may_write: bool) -> str | None:
    if not part.exists():
        return "missing"
    receipt, stat = receipts.read_receipt(part), part.stat()
    if receipt and (receipt.bytes, receipt.modified_ns) == (stat.st_size, stat.st_mtime_ns):
        return None
    if receipt and receipt.bytes == stat.st_size:
        rows = receipt.rows if receipts.digest_of(part) == receipt.sha256 else None
    else:  # it has no receipt yet, or another program has written it anew
        rows = _rows_in(part, reads_all=receipt is not None)
    if rows is None or (receipt and rows != receipt.rows):
        return "damaged"
    if may_write and part.name != NO_ROWS:
        receipts.write_receipt(part, rows)
    return None


def _rows_in(part: Path, *, reads_all: bool) -> int | None:
    with part.open("rb") as stream, suppress(OSError, pa.ArrowException):  # one that we may not open is not damaged
        file = pq.ParquetFile(stream, page_checksum_verification=True)
        for group in range(file.num_row_groups * reads_all):
            file.read_row_group(group)
        return int(file.metadata.num_rows)
    return None


def take_stock(census: Census) -> tuple[list[str], list[Loss]]:
    """Sets damaged parts aside and puts spares in. Returns what was mended, and what is lost.

    The caller holds the census alone.
    """
    mended, lost = [], []
    for part, fault in faults_in(census, may_write=True).items():
        if part.name == NO_ROWS:
            part.unlink()
            continue
        if part.exists():
            set_aside_as_lost(census, part)
        if receipts.has_a_spare(part):
            receipts.restore_from_spare(part)
            mended.append(f"{Loss(part, fault)} It has been restored from its spare copy.")
        else:
            lost.append(part)
    return mended, _explained(census, lost) if lost else []


def set_aside_as_lost(census: Census, part: Path) -> None:
    receipts.receipt_path(part).parent.mkdir(parents=True, exist_ok=True)
    if not receipts.receipt_path(part).exists():
        receipts.receipt_path(part).touch()
    _set_aside(census, part)


def _aside(census: Census, part: Path) -> Path:
    return census.damaged / part.relative_to(census.raw)


def _set_aside(census: Census, part: Path) -> None:
    _aside(census, part).parent.mkdir(parents=True, exist_ok=True)
    part.replace(_aside(census, part))


def _explained(census: Census, parts: list[Path]) -> list[Loss]:
    with history_of(census) as history:
        runs = {row["run_id"]: row for row in history.select("select run_id, kind, round from runs")}
        imported = list(history.select("select distinct run_id, file from import_entries order by file"))
    last_round, losses = max((run["round"] or 0 for run in runs.values()), default=0), []
    for part in parts:
        run_id = "-".join(part.stem.split("-")[:2])
        command, round_number = (runs[run_id]["kind"], runs[run_id]["round"]) if run_id in runs else ("", None)
        if round_number:  # later rounds lean on an earlier one's pages wherever a server said "not modified"
            command = "crawl" if round_number == last_round else "refresh"
        fault = "damaged, and now lies in damaged/" if _aside(census, part).exists() else "missing"
        files = tuple(row["file"] for row in imported if row["run_id"] == run_id)
        losses.append(Loss(part, fault, run_id, command, files))
    return losses


def write_off(census: Census, losses: Iterable[Loss]) -> None:
    """Stop expecting these parts. What is left of a sample or a check would mislead, so it is set aside too."""
    for loss in losses:
        if loss.command and loss.command not in _GATHERING:
            for part in census.raw.glob(f"*/{loss.run_id}-*.parquet"):
                receipts.drop_receipt(part)
                _set_aside(census, part)
        receipts.drop_receipt(loss.part)


def check_is_whole(census: Census) -> None:
    """For a command that does not hold the census alone, and so may only look."""
    if losses := [Loss(*fault) for fault in faults_in(census).items()]:
        raise Failed("\n".join([*named(losses), f"`{census.command('build')}` restores it, or says how to."]))


def check_none(census: Census, losses: Collection[Loss]) -> None:
    if losses:
        steps = dict.fromkeys(_step(census, loss) for loss in losses)
        raise Failed("\n".join([*named(losses), "Put it back from a backup, if you have one. Otherwise:", *steps]))


def named(losses: Collection[Loss]) -> list[str]:
    more = len(losses) - _SHOWN
    return list(map(str, losses))[:_SHOWN] + [f"So are {more:,} more."] * (more > 0)


def _step(census: Census, loss: Loss) -> str:
    give_up = f"`{census.command('build --accept-loss')}`"
    if loss.command not in _GATHERING:
        again = f", which sets the rest of that run aside. Then run `webcensus {loss.command}` again"
        return f"  Run {give_up}{again * bool(loss.command)}."
    files = ", ".join(loss.files[:_SHOWN]) + f" and {len(loss.files) - _SHOWN:,} more" * (len(loss.files) > _SHOWN)
    what = f" again on {files or 'the same files'}" if loss.command == "import" else " to fetch its pages again"
    return f"  Run `{census.command(loss.command)}`{what}, or {give_up} to do without."
