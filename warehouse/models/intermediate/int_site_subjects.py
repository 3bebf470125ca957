from typing import Any

from webcensus.warehouse.site_rows import site_subjects


def model(dbt: Any, session: Any) -> Any:
    samples = dbt.ref("int_site_samples")
    edges = dbt.ref("int_site_edges")
    words = dbt.ref("subject_words")
    return site_subjects(session, samples, edges.order("source, target").to_arrow_table(), words.to_arrow_table())
