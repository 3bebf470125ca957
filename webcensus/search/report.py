"""What the served search and trend pages need of the report."""

from webcensus.report_parts import Report

REPORT = Report(styles=["search.css"])
