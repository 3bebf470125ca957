"""What a user's components see of a capture: a response, and an item."""

import csv
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from operator import attrgetter
from typing import Any

import pyarrow as pa
from scrapy.exporters import CsvItemExporter
from scrapy.http import Response, TextResponse
from scrapy.responsetypes import responsetypes

from webcensus.formatting import as_text_in_a_spreadsheet
from webcensus.store.rows import Capture
from webcensus.store.schemas import SCHEMAS
from webcensus.web.codings import unpacked

# How the names begin of columns that only a resumed crawl, a build or an import needs.
_INTERNAL = (
    "settles", "is_settled", "rest_", "url_key", "onward_", "reader_", "next_",
    "is_indexed", "is_revisit", "record_id", "payload_", "refers_to", "element_ids", "fragment_links",
    "imported_", "archive_", "derivation",
)  # fmt: skip
_COLUMNS = [each for each in SCHEMAS["captures"] if each.type != pa.binary() and not each.name.startswith(_INTERNAL)]
_NAMES = sorted((each.name for each in _COLUMNS), key=lambda name: name != "url")
_values_of = attrgetter(*_NAMES)
_PLAIN: dict[str, Callable[[Any], object]] = {"kind": str, "outcome": str, "response_headers": dict}
_PLAIN |= dict.fromkeys(("links", "relations"), lambda links: list(links.urls))
_PLAIN |= {"resources": lambda resources: [each.url for each in resources]}
_PLAIN |= {each.name: datetime.isoformat for each in _COLUMNS if pa.types.is_timestamp(each.type)}


def item_of(capture: Capture) -> dict[str, Any]:
    """A copy of the landed row, less its body, in the types that JSON has."""
    item = dict(zip(_NAMES, _values_of(capture), strict=True))
    return item | {name: plain(item[name]) for name, plain in _PLAIN.items() if item[name] is not None}


def response_of(capture: Capture, sent: bytes | None) -> Response:
    """`sent` is the body as it came, for an answer whose row keeps none."""
    body, coding = capture.body, capture.headers.get("content-encoding", "")
    if body is None and sent:
        with suppress(ValueError):
            body = unpacked(sent, coding, capture.most_bytes)[0]
    headers = {name: value.split("\n") for name, value in capture.headers.items() if name != "content-encoding"}
    flags = ["unread"] if body is None else ["partial"] if capture.is_truncated else None
    kind = responsetypes.from_mimetype(capture.media_type or "text/plain")
    known: dict[str, Any] = {"encoding": capture.charset} if issubclass(kind, TextResponse) else {}
    return kind(capture.url, capture.status or 0, headers, body or b"", flags, **known)


class CsvExporter(CsvItemExporter):
    """A spreadsheet would run a page's title as a formula."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **{"quoting": csv.QUOTE_NONNUMERIC} | options)  # some part cells at a semicolon

    def serialize_field(self, field: Any, name: str, value: Any) -> Any:
        return as_text_in_a_spreadsheet(super().serialize_field(field, name, value))
