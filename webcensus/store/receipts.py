"""A receipt for each part of `raw/`, so that one that goes missing or is damaged is noticed.

A receipt is written after its part and removed before it, so a kill can only leave a part without one. Each is a file
of its own, so writers share nothing, and two `raw/` folders can be copied into one.
"""

import hashlib
import json
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path

from webcensus.store.files import written_whole
from webcensus.store.s3 import Location

FOLDER = ".receipts"
_WITH_A_SPARE = ("runs", "seeds", "imports")  # they are small, and no crawl could bring them back


@dataclass(frozen=True)
class Receipt:
    rows: int
    bytes: int
    modified_ns: int
    sha256: str


def receipt_path(part: Path) -> Path:
    return part.parent.parent / FOLDER / part.parent.name / f"{part.stem}.json"


def spare_path(part: Path) -> Path:
    return receipt_path(part).with_suffix(".spare")


def receipted_parts(raw: Path) -> list[Path]:
    return [raw / path.parent.name / f"{path.stem}.parquet" for path in raw.glob(f"{FOLDER}/*/[!.]*.json")]


def read_receipt(part: Path) -> Receipt | None:
    """None if it has none, or one that a kill cut short."""
    try:
        return Receipt(**json.loads(receipt_path(part).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return None


def write_receipt(part: Path, rows: int) -> None:
    path, stat = receipt_path(part), part.stat()
    path.parent.mkdir(parents=True, exist_ok=True)
    if part.parent.name in _WITH_A_SPARE:
        shutil.copyfile(part, spare_path(part))
    path.write_text(json.dumps(asdict(Receipt(rows, stat.st_size, stat.st_mtime_ns, digest_of(part)))))


def move_part(part: Path, raw: Path) -> None:
    """Into another `raw/` on the same file system, with its receipt."""
    moved = raw / part.parent.name / part.name
    receipt_path(moved).parent.mkdir(parents=True, exist_ok=True)
    part.replace(moved)
    receipt_path(part).replace(receipt_path(moved))


def drop_receipt(part: Path) -> None:
    receipt_path(part).unlink(missing_ok=True)
    spare_path(part).unlink(missing_ok=True)


def has_a_spare(part: Path) -> bool:
    receipt, spare = read_receipt(part), spare_path(part)
    return bool(receipt and spare.exists() and digest_of(spare) == receipt.sha256)


def restore_from_spare(part: Path) -> None:
    part.parent.mkdir(exist_ok=True)
    with written_whole(part) as aside:
        shutil.copyfile(spare_path(part), aside)


def digest_of(path: Location) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[arg-type]
