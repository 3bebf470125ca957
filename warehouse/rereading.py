"""A revisit may repeat the content of another URL, whose relative links lead elsewhere. Those are read again."""

from collections.abc import Iterator

import pyarrow as pa

from webcensus.store.schemas import SCHEMAS
from webcensus.web.page import read_page
from webcensus.web.url_keys import stateless_key

_SCHEMA = pa.schema(map(SCHEMAS["captures"].field, ("capture_id", "refresh_to", "onward_key", "links")))


def links_under_own_urls(bodies: pa.RecordBatchReader) -> pa.RecordBatchReader:
    def batches() -> Iterator[pa.RecordBatch]:
        for batch in bodies:
            yield pa.RecordBatch.from_pylist([_reread(**row) for row in batch.to_pylist()], _SCHEMA)

    return pa.RecordBatchReader.from_batches(_SCHEMA, batches())


def _reread(capture_id: str, url: str, charset: str, body: bytes) -> dict[str, object]:
    page = read_page(body, "text/html", url, {"content-type": f"text/html; charset={charset}"})
    return {
        "capture_id": capture_id,
        "refresh_to": page.refresh_to,
        "onward_key": stateless_key(page.refresh_to or ""),
        "links": list(page.links),
    }
