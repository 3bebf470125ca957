"""The model web's documents, set beside their truth."""

from duckdb import DuckDBPyConnection

from webcensus.demo.survey import Survey


def measured_documents(warehouse: DuckDBPyConnection, truth: Survey) -> list[tuple[str, str, int, int]]:
    written = {
        (url, pdf.state, *(None,) * 5)
        if pdf.is_damaged
        else (url, pdf.state, pdf.title, " ".join(pdf.sheets).strip(), len(pdf.sheets), pdf.is_tagged, len(pdf.links))
        for url, pdf in truth.documents.items()
    }
    read = warehouse.execute("select url, state, title, text, page_count, is_tagged, links from documents").fetchall()
    dead = sum(truth.is_dead(truth.end_of(link)) for pdf in truth.documents.values() for link in pdf.links)
    [(found_dead,)] = warehouse.execute(
        "select count(*) from broken_links where verdict = 'dead' and source_url in (select url from documents)"
    ).fetchall()
    return [
        ("Documents read as they were written", "count", len(written & set(read)), len(written)),
        ("Dead links in documents", "count", found_dead, dead),
    ]
