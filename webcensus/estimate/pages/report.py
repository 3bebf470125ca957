"""The latest page sample, in the report."""

from functools import partial

from webcensus.estimate.report import estimated_runs
from webcensus.report_parts import Column, Report, RowList, Section

_LATEST = {"estimated_runs": partial(estimated_runs, most=1, kinds=("sample-pages",))}

REPORT = Report(
    sections=[Section("technology", "page-sample", "What are the pages like in a browser?", "estimates.html", _LATEST)],
    lists=[
        RowList(
            "sampled-pages",
            "Pages that were opened in a browser",
            "technology",
            "sampled_pages",
            "from sampled_pages",
            "run_id desc, position",
            [
                Column("Page", "url", "url"),
                Column("Site", "site", "site"),
                Column("Status", "status", "code"),
                Column("Weight", "bytes", "bytes"),
                Column("Third parties", "third_parties", "count"),
                Column("Words from scripts", "scripted_words", "count"),
                Column("Links from scripts", "scripted_links", "count"),
                Column("Fault", "fault"),
            ],
        ),
        RowList(
            "scripted-pages",
            "Pages that only scripts link to",
            "technology",
            "scripted_pages",
            "from scripted_pages",
            "run_id desc, url",
            [Column("Page", "url", "url"), Column("Title", "title"), Column("Linked from", "found_on", "url")],
        ),
    ],
)
