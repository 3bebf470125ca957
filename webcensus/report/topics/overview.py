"""The first screen."""

from webcensus.report.topics.changes import LAST_CHANGES
from webcensus.report.topics.sites import SITES
from webcensus.report_parts import Report, Section

REPORT = Report(
    sections=[
        Section("index", "answers", "", "answers.html", LAST_CHANGES),
        Section(
            "index",
            "sites",
            "The sites",
            "first_sites.html",
            {"sites": f"{SITES.query} order by {SITES.order} limit 25"},
        ),
    ]
)
