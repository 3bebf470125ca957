"""How large a list may be. The full Tranco list, about 150 MB, fits with room to spare."""

from webcensus.errors import Refused

MAX_BYTES = 512 * 2**20
MAX_ROWS = 10_000_000
MAX_COLUMNS = 16_384  # as in Excel
MAX_CELLS = 100_000_000


def check_bytes(name: str, count: int) -> None:
    _check(name, count, MAX_BYTES, f"{MAX_BYTES // 2**20} MiB, unpacked")


def check_rows(name: str, count: int) -> None:
    _check(name, count, MAX_ROWS, f"{MAX_ROWS:,} lines")


def check_columns(name: str, count: int) -> None:
    _check(name, count, MAX_COLUMNS, f"{MAX_COLUMNS:,} columns, with one URL on each line")


def check_cells(name: str, count: int) -> None:
    _check(name, count, MAX_CELLS, f"{MAX_CELLS:,} cells, empty ones included")


def _check(name: str, count: int, limit: int, wording: str) -> None:
    if count > limit:
        raise Refused(f"{name} is too large: a list may hold {wording}")
