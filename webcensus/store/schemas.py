"""The Parquet schema of each table of `raw/`. The dbt project describes the columns."""

from dataclasses import fields
from datetime import datetime
from types import UnionType
from typing import Any, get_args, get_origin

import pyarrow as pa

from webcensus.store.rows import NOT_LANDED, Capture, Kind, RunEvent, Seed, SeedSource
from webcensus.web.links import Link, Links
from webcensus.web.outcomes import Outcome
from webcensus.web.resources import Resource

_TEXT, _FLAG, _COUNT, _MOMENT = pa.string(), pa.bool_(), pa.int32(), pa.timestamp("us", "UTC")


def _columns(kind: pa.DataType, names: str) -> list[pa.Field]:
    return [pa.field(name, kind) for name in names.split()]


LINKS = pa.list_(pa.struct(dict.fromkeys(Link._fields, _TEXT) | {"is_nofollow": _FLAG}))

_TYPES = {str: _TEXT, bool: _FLAG, int: _COUNT, float: pa.float32(), bytes: pa.binary(), datetime: _MOMENT}
_TYPES |= {Kind: _TEXT, Outcome: _TEXT, SeedSource: _TEXT, Links: LINKS}
_TYPES |= {Resource: pa.struct(dict.fromkeys(Resource._fields, _TEXT) | {"is_loaded": _FLAG})}


def _type_of(hint: Any) -> pa.DataType:
    if get_origin(hint) is UnionType:
        return _type_of(get_args(hint)[0])
    if get_origin(hint) is dict:
        return pa.map_(_TEXT, _TEXT)
    if get_origin(hint) is tuple:
        return pa.list_(_type_of(get_args(hint)[0]))
    return _TYPES[hint]


def _schema_of(row: Any, **wider: pa.DataType) -> pa.Schema:
    return pa.schema({each.name: _type_of(each.type) for each in fields(row) if each.name not in NOT_LANDED} | wider)


_CAPTURES = _schema_of(Capture, bytes=pa.int64(), archive_offset=pa.int64())
_LOAD = {"url": _TEXT, "kind": _TEXT, "outcome": _TEXT, "status": _COUNT, "bytes": pa.int64()}

# In the order of landing: seeds put captures in scope, and later tables name captures and probes.
SCHEMAS = {
    "runs": _schema_of(RunEvent, untried=pa.int64()),
    "seeds": _schema_of(Seed),
    "captures": _CAPTURES,
    "traps": pa.schema(
        [
            *_columns(_TEXT, "host pattern example_url template parameter"),
            pa.field("requests", _COUNT),
            pa.field("cut_at", _MOMENT),
        ]
    ),
    "imports": pa.schema(
        [
            *_columns(_TEXT, "run_id file sha256 filters format fate detail"),
            *_columns(pa.int64(), "bytes records_read records offset"),
            pa.field("is_last", _FLAG),
            pa.field("reading", _COUNT),
        ]
    ),
    "probes": _CAPTURES,
    "listed": pa.schema(
        [
            *_columns(_TEXT, "run_id url url_key"),
            pa.field("list_number", _COUNT),
            pa.field("is_endless", _FLAG),
            pa.field("bytes", pa.int64()),
        ]
    ),
    "draws": pa.schema(
        [
            *_columns(_TEXT, "run_id address capture_id name"),
            *_columns(_COUNT, "position port"),
            pa.field("is_second_try", _FLAG),
            pa.field("peers", pa.list_(_TEXT)),
        ]
    ),
    "hosted_sites": pa.schema(
        [*_columns(_TEXT, "run_id address host"), *_columns(_FLAG, "is_sampled is_capped"), pa.field("pages", _COUNT)]
    ),
    "steps": pa.schema(
        [
            *_columns(_TEXT, "run_id url url_key capture_id"),
            *_columns(_COUNT, "walk step degree stay"),
            pa.field("is_indexed", _FLAG),
        ]
    ),
    "sampled_pages": pa.schema(
        [
            *_columns(_TEXT, "run_id url site capture_id fault"),
            *_columns(_COUNT, "position site_pages scripted_words"),
            pa.field("scripted_urls", pa.list_(_TEXT)),
            pa.field("loads", pa.list_(pa.struct(_LOAD))),
        ]
    ),
    "panels": pa.schema(
        [
            *_columns(_TEXT, "round_id url old_ssdeep"),
            *_columns(_FLAG, "has_capture is_bare"),
            pa.field("seen_at", _MOMENT),
        ]
    ),
    "checks": pa.schema(_columns(_TEXT, "round_id url first_id second_id sibling_url sibling_id")),
    "holdings": pa.schema(
        [
            *_columns(_TEXT, "round_id url archive probe_id"),
            pa.field("is_known", _FLAG),
            pa.field("copies", pa.list_(pa.struct({"url": _TEXT, "captured_at": _MOMENT}))),
        ]
    ),
}


def conformed(table: pa.Table, schema: pa.Schema) -> pa.Table:
    """With NULL for the columns that it is too old to have. Raises ArrowException if one has another type."""
    return pa.concat_tables([schema.empty_table(), table], promote_options="default").select(schema.names)
