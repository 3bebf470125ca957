"""JSON, JSON lines and Parquet as tables: formats whose values come with their keys."""

import json
import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from webcensus.errors import Refused
from webcensus.lists.cells import is_url, quoted
from webcensus.lists.limits import check_size
from webcensus.lists.table import Table, filled_rows, sample_of

# Narrower than a bracket, which also starts `[::1]:8080` and `[Draft]`. Commented JSON matches, so as to be refused.
JSON_START = re.compile(r"""\s*(?:(?:#|//|/\*).*\n\s*)*+(?:\{\s*["'}/]|\[\s*(?:["'{\[\]/]|(?:\d+|null)\s*,))""")
_VALUE_START = re.compile(r"[^\s\ufeff\x1a]")
# Numbers stay as written, and NaN is how pandas writes an empty cell.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None)


def json_table(text: str, name: str) -> Table:
    try:
        values = list(_values(text))
        if len(values) > 1:
            return _table(name, "line", values)
        arrays = dict(_url_arrays(document := values[0][1]))
        if len(arrays) > 1:
            keys = ", ".join(map(quoted, arrays))
            raise Refused(f"{name} holds several arrays of URLs ({keys}); save the one you mean by itself")
        items = document if isinstance(document, list) else next(iter(arrays.values()), [document])
        return _table(name, "item", enumerate(items, 1))
    except json.JSONDecodeError as error:
        raise Refused(f"{name} is damaged JSON, or JSON with comments: {error}") from error
    except RecursionError as error:
        raise Refused(f"{name} is JSON nested too deeply to be a list") from error


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """The one value of a JSON file, or the many of JSON lines, each with the line on which it starts."""
    line, counted, end = 1, 0, 0
    while start := _VALUE_START.search(text, end):
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        value, end = _DECODER.raw_decode(text, counted)
        yield line, value


def _url_arrays(value: Any, key: str = "") -> Iterator[tuple[str, list[Any]]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _url_arrays(inner, f"{key}.{name}" if key else name)
    elif isinstance(value, list) and any(is_url(text) for _, text in _leaves(sample_of(value))):
        yield key, value


def parquet_table(data: bytes, name: str) -> Table:
    # Imported here because it takes longer to load than most lists take to read.
    import pyarrow
    from pyarrow.parquet import ParquetFile

    try:
        file = ParquetFile(BytesIO(data))
        size = file.metadata
        unpacked = sum(size.row_group(n).total_byte_size for n in range(size.num_row_groups))
        check_size(name, lines=size.num_rows, cells=size.num_rows * size.num_columns, bytes=unpacked)
        return _table(name, "row", enumerate((row for batch in file.iter_batches() for row in batch.to_pylist()), 1))
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise Refused(f"{name} is a damaged Parquet file, or one cut short") from error


def _table(name: str, unit: str, items: Iterable[tuple[int, Any]]) -> Table:
    keys: dict[str, str] = {}  # as first written, by their lower case
    rows = []
    for number, item in items:
        check_size(name, lines=number, cells=number * len(keys))  # records may each bring keys of their own
        if isinstance(item, dict):
            texts: dict[str, list[str]] = {}
            for key, text in _leaves(item):
                texts.setdefault(keys.setdefault(key.casefold(), key), []).append(text)
            rows.append((number, [_cell(texts.get(key, [])) for key in keys.values()]))
        else:
            values = item if isinstance(item, list) else [item]
            rows.append((number, [_cell([text for _, text in _leaves(value)]) for value in values]))
    return Table(name, unit, filled_rows(rows), tuple(map(_storable, keys.values())))


def _leaves(value: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Every plain value as text, under a name like `site.url`. Those of an array share its name."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _leaves(inner, f"{key}.{name.strip()}" if key else name.strip())
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _leaves(inner, key)
    elif isinstance(value, bytes):
        yield key, value.decode(errors="replace")
    else:
        yield key, "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _cell(texts: list[str]) -> str:
    """Several URLs get a line each, as in a spreadsheet's cell."""
    return _storable(("\n" if len(texts) > 1 and any(map(is_url, texts)) else ", ").join(filter(None, texts)))


def _storable(text: str) -> str:
    """JSON can spell half a surrogate pair, which nothing downstream can store."""
    return text.encode(errors="replace").decode()
