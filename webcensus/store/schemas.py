"""The Parquet schema of each table of `raw/`. The dbt project describes the columns."""

import pyarrow as pa

from webcensus.web.links import Link

_TEXT, _FLAG, _COUNT, _MOMENT = pa.string(), pa.bool_(), pa.int32(), pa.timestamp("us", "UTC")


def _columns(kind: pa.DataType, names: str) -> list[pa.Field]:
    return [pa.field(name, kind) for name in names.split()]


LINKS = pa.list_(pa.struct(_columns(_TEXT, " ".join(Link._fields))))

_CAPTURES = pa.schema(
    [
        *_columns(_TEXT, "capture_id run_id kind url url_key outcome detail address redirect_to refresh_to"),
        *_columns(_TEXT, "onward_key media_type server etag last_modified charset title text language body_hash"),
        *_columns(_MOMENT, "fetched_at rest_until"),
        *_columns(_COUNT, "round status depth hops words images scripts forms"),
        *_columns(_FLAG, "is_requested is_settled is_page is_truncated is_nofollow is_noindex"),
        *_columns(_FLAG, "has_doctype has_password_field"),
        *_columns(_FLAG, "is_indexed is_revisit"),
        *_columns(_TEXT, "record_id payload_digest refers_to_id refers_to_url"),
        pa.field("refers_to_at", _MOMENT),
        pa.field("seconds", pa.float32()),
        pa.field("bytes", pa.int64()),
        pa.field("settles", pa.list_(_TEXT)),
        pa.field("body", pa.binary()),
        pa.field("links", LINKS),
    ]
)

# In the order of landing: seeds put captures in scope, and later tables name captures and probes.
SCHEMAS = {
    "runs": pa.schema(
        [
            *_columns(_TEXT, "run_id kind options version ending"),
            *_columns(_MOMENT, "started_at ended_at"),
            pa.field("round", _COUNT),
            pa.field("untried", pa.int64()),
        ]
    ),
    "seeds": pa.schema(
        [
            *_columns(_TEXT, "url source from_url"),
            *_columns(_FLAG, "is_bare has_credentials"),
            pa.field("labels", pa.map_(_TEXT, _TEXT)),
            pa.field("added_at", _MOMENT),
            pa.field("round", _COUNT),
        ]
    ),
    "captures": _CAPTURES,
    "imports": pa.schema(
        [
            *_columns(_TEXT, "run_id file sha256 filters format fate detail"),
            *_columns(pa.int64(), "bytes records_read records offset"),
            pa.field("is_last", _FLAG),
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
