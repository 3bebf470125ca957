"""How was it measured?"""

from duckdb import DuckDBPyConnection

from webcensus.estimate.report import estimated_runs
from webcensus.lists.site_file import NAME_HEADERS
from webcensus.report.methods_paragraph import methods_paragraph
from webcensus.report.topics.coverage import IMPORTED, IMPORTS, UNREAD
from webcensus.report_parts import Report, Section
from webcensus.rot.report import latest_rounds
from webcensus.store.sql import records

_PROVENANCE = "from provenance where kind != 'part' order by kind, name"
_QUERIES = {
    "runs": "from runs order by started_at",
    "periods": "from periods order by period_number",
    "provenance": _PROVENANCE,
    "seeds": "select url, count(*) over () as seeds from urls where is_given_seed order by url limit 3",
    "seed_names": f"from host_labels where lower(label) in {NAME_HEADERS} limit 1",
    "imported": IMPORTED,
    "imports": IMPORTS,
    "unread_urls": UNREAD,
}
# Any change to the landed data changes the fingerprint.
_CITATION = """
    select
        (select left(sha256(string_agg(version, '' order by version)), 12) from provenance where kind = 'part')
            as fingerprint,
        (select any_value(version) from provenance where kind = 'program' and name = 'webcensus') as version,
        min(started_at)::date as first_day, max(coalesce(ended_at, started_at))::date as last_day
    from periods having count(*) > 0
"""


def _paragraph(warehouse: DuckDBPyConnection) -> str:
    statistics = {row["name"]: row for row in records(warehouse, "from statistics")}
    checked = [each.method for each in latest_rounds(warehouse)]
    estimated = [run.method for run in reversed(estimated_runs(warehouse))]
    if not statistics["sites"]["value"] and (checked or estimated):
        return " ".join(estimated + checked)
    tables = {name: list(records(warehouse, query)) for name, query in _QUERIES.items()}
    return " ".join([methods_paragraph(tables, statistics), *checked])


REPORT = Report(
    sections=[
        Section(
            "methods",
            "methods",
            "Methods",
            "methods.html",
            {"methods": _paragraph, "provenance": _PROVENANCE, "citation": _CITATION},
        )
    ]
)
