"""The first screen."""

from webcensus.estimate.report import estimated_runs
from webcensus.findings.report import BY_KIND
from webcensus.report.topics.changes import LAST_CHANGES
from webcensus.report.topics.coverage import COVERAGE
from webcensus.report.topics.history import TIMELINE
from webcensus.report.topics.sites import SITES
from webcensus.report_parts import Report, Section
from webcensus.rot.report import latest_rounds

_ANSWERS = LAST_CHANGES | {
    "coverage": COVERAGE,
    "kinds": BY_KIND,
    "checked_links": "from rot_rounds where source = 'links' and not is_offline",
}
_SITES = f"select * exclude (hosts) from ({SITES.query}) order by {SITES.order} limit 25"

REPORT = Report(
    sections=[
        Section(
            "index",
            "answers",
            "",
            "answers.html",
            {**_ANSWERS, "estimated_runs": estimated_runs, "rot_rounds": lambda db: list(latest_rounds(db))},
        ),
        Section("index", "periods", "The periods", "first_periods.html", {"timeline": TIMELINE}),
        Section("index", "sites", "The sites", "first_sites.html", {"sites": _SITES}),
    ]
)
