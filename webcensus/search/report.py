"""What the served search page needs of the report."""

from webcensus.report_parts import Report
from webcensus.search.snippets import line_for, snippet_of

REPORT = Report(styles=["search.css"], names={"snippet_of": snippet_of, "line_for": line_for})
