# A revisit may repeat the content of another URL, whose relative links lead elsewhere. Those are read again.

from typing import Any

import pyarrow as pa

from webcensus.store.schemas import SCHEMAS
from webcensus.web.page import read_page
from webcensus.web.url_keys import stateless_key


def model(dbt: Any, session: Any) -> Any:
    bodies = dbt.ref("int_borrowed_bodies")
    schema = pa.schema(map(SCHEMAS["captures"].field, ("capture_id", "refresh_to", "onward_key", "links", "resources")))
    # A cursor of its own, since the result is written while this is still being read.
    batches = session.cursor().sql(bodies.sql_query()).to_arrow_reader(64)
    reread = (pa.RecordBatch.from_pylist([_reread(**row) for row in batch.to_pylist()], schema) for batch in batches)
    return pa.RecordBatchReader.from_batches(schema, reread)


def _reread(capture_id: str, url: str, charset: str, body: bytes) -> dict[str, object]:
    page = read_page(body, "text/html", url, {"content-type": f"text/html; charset={charset}"})
    return {
        "capture_id": capture_id,
        "refresh_to": page.refresh_to,
        "onward_key": stateless_key(page.refresh_to or ""),
        "links": list(page.links),
        "resources": page.resources,
    }
