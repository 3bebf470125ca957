"""The answers to the demo's `fields.csv`, set beside their truth."""

from duckdb import DuckDBPyConnection

from webcensus.demo.fields import page_fields
from webcensus.demo.survey import Survey


def measured_fields(warehouse: DuckDBPyConnection, truth: Survey) -> list[tuple[str, str, int, int]]:
    true = page_fields(truth.counted)
    found = set(warehouse.execute("select url, field, value from page_fields where is_counted").fetchall())
    return [
        ("Values that fields.csv finds", "count", len(found), len(true)),
        ("Those that are right", "count", len(found & true), len(true)),
    ]
