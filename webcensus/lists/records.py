"""JSON, JSON lines and Parquet as tables: formats whose values come with their keys."""

import json
import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from webcensus.errors import Refused
from webcensus.lists import limits
from webcensus.lists.cells import is_url, quoted
from webcensus.lists.table import Table, filled_rows, sample_of

# Narrower than a leading bracket, which also starts `[::1]:8080` and a title like `[Draft]`.
_JSON_START = re.compile(r"""\s*(?:#.*\n\s*)*+(?:\{\s*["'}]|\[\s*(?:["'{\[\]]|(?:\d+|null)\s*,))""")
_COMMENT = re.compile(r"^#.*", re.M)
# Numbers stay as written, and NaN is how pandas writes an empty cell.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False)


def is_json(text: str) -> bool:
    return _JSON_START.match(text) is not None


def json_table(text: str, name: str) -> Table:
    try:
        return _json_table(text, name)
    except RecursionError as error:
        raise Refused(f"{name} is JSON nested too deeply to be a list") from error


def _json_table(text: str, name: str) -> Table:
    try:
        document = _DECODER.decode(_COMMENT.sub("", text))
    except json.JSONDecodeError as error:
        lines = text.split("\n")
        if _is_json_lines(lines):
            unreadable: list[tuple[int, str]] = []
            table = _table(name, "line", _line_values(lines, unreadable))
            table.unreadable.extend(unreadable)
            return table
        place = f"line {error.lineno}, character {error.colno}"
        raise Refused(f"{name} is damaged JSON: {error.msg} ({place})") from error
    items = document if isinstance(document, list) else _wrapped_items(document, name)
    limits.check_rows(name, len(items))
    return _table(name, "item", enumerate(items, 1))


def _is_json_lines(lines: list[str]) -> bool:
    unreadable: list[tuple[int, str]] = []
    values = _line_values(sample_of(lines), unreadable)
    records = sum(isinstance(value, dict | list) for _, value in values)
    return records >= max(1, len(unreadable))


def _line_values(lines: list[str], unreadable: list[tuple[int, str]]) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(map(str.strip, lines), 1):
        if line and not line.startswith("#"):
            try:
                yield number, _DECODER.decode(line)
            except json.JSONDecodeError as error:
                unreadable.append((number, f"not valid JSON: {error.msg}"))


def _wrapped_items(document: dict[str, Any], name: str) -> list[Any]:
    """The one array of URLs in an object. An object with none is a record itself."""
    arrays = {
        key: value
        for key, value in _fields(document)
        if isinstance(value, list) and any(map(_holds_url, sample_of(value)))
    }
    if len(arrays) > 1:
        keys = ", ".join(map(quoted, arrays))
        raise Refused(f"{name} holds several arrays of URLs ({keys}); save the one you mean by itself")
    return next(iter(arrays.values()), [document])


def _holds_url(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(_holds_url, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and is_url(value)


def parquet_table(data: bytes, name: str) -> Table:
    # Imported here because it takes longer to load than most lists take to read.
    import pyarrow
    from pyarrow.parquet import ParquetFile

    try:
        file = ParquetFile(BytesIO(data))
        size = file.metadata
        limits.check_rows(name, size.num_rows)
        limits.check_cells(name, size.num_rows * size.num_columns)
        limits.check_bytes(name, sum(size.row_group(n).total_byte_size for n in range(size.num_row_groups)))
        records = (record for batch in file.iter_batches() for record in batch.to_pylist())
        return _table(name, "row", enumerate(records, 1))
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise Refused(f"{name} is a damaged Parquet file, or one cut short") from error


def _table(name: str, unit: str, items: Iterable[tuple[int, Any]]) -> Table:
    columns: dict[str, int] = {}
    keys: list[str] = []

    def cells_of(item: Any) -> list[str]:
        if not isinstance(item, dict):
            return [_as_text(value) for value in (item if isinstance(item, list) else [item])]
        cells = [""] * len(keys)
        for key, value in _fields(item):
            index = columns.setdefault(key.strip().casefold(), len(keys))
            if index == len(keys):
                keys.append(_as_text(key.strip()))
                cells.append("")
            cells[index] = cells[index] or _as_text(value)
        return cells

    def rows() -> Iterator[tuple[int, list[str]]]:
        for number, item in items:
            limits.check_cells(name, number * len(keys))  # records may each bring keys of their own
            yield number, cells_of(item)

    return Table(name, unit, filled_rows(rows()), tuple(keys) or None)


def _fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """A record's values, those of nested objects under names like `site.url`."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        # JSON can spell half a surrogate pair, which nothing downstream can store.
        return value if value.isascii() else value.encode(errors="replace").decode()
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, list | tuple):
        return ", ".join(map(_as_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)
