from typing import Any

from webcensus.atlas.tables import site_subjects


def model(dbt: Any, session: Any) -> Any:
    samples = dbt.ref("int_site_samples")
    nodes = dbt.ref("int_site_nodes")
    edges = dbt.ref("int_site_edges")
    words = dbt.ref("subject_words")
    tables = (relation.to_arrow_table() for relation in (nodes.order("id"), edges.order("source, target"), words))
    return site_subjects(session, samples, *tables)
