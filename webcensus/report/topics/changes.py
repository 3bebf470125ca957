"""What changed between the last two periods?"""

from webcensus.report.topics.history import TIMELINE
from webcensus.report_parts import Column, Report, RowList, Section, SitePart, SiteRows

_LATER = "(select max(period_number) from periods where previous_number is not null)"
_COMPARED = f"(select unnest([previous_number, period_number]) from periods where period_number = {_LATER})"
LAST_CHANGES = {
    "compared_periods": f"from periods where period_number in {_COMPARED} order by period_number",
    "page_changes": f"from page_changes_by_period where period_number = {_LATER} order by count desc, change",
    "site_changes": f"""
        select *, count(*) over () as all_rows from site_changes
        where change in ('died', 'revived', 'new') and period_number = {_LATER} order by change, site limit 15
    """,
}
_FIGURES = {
    "history": f"from statistics_by_period where period_number in {_COMPARED}",
    "format_history": f"from formats_by_period where period_number in {_COMPARED} order by count desc, media_type",
    "timeline": TIMELINE,
}

_CHANGES = {"not_checked": "not seen again", "unknown": "no usable answer"}

_PAGES = RowList(
    "changed-pages",
    "What became of each page",
    "changes",
    "page_changes",
    "select url, site, change, period, compared_with, checked_at, period_number from page_changes",
    "period_number desc, list_position(['gone', 'new', 'changed', 'unknown'], change) nulls last, url",
    [
        Column("Page", "url", "url"),
        Column("Site", "site", "site"),
        Column("Change", "change", names=_CHANGES),
        Column("In", "period"),
        Column("Since", "compared_with"),
        Column("Seen on", "checked_at", "date"),
    ],
    choices=["change", "period"],
    note="Changed means that the main text differs.",
)
_SITES = RowList(
    "changed-sites",
    "Sites that died, revived or are new",
    "changes",
    "site_changes",
    """
    select site, change, status, period, period_number from site_changes
    where change in ('died', 'revived', 'new')
        and period_number in (select period_number from periods where previous_number is not null)
    """,
    "period_number desc, change, site",
    [Column("Site", "site", "site"), Column("Change", "change"), Column("Status", "status"), Column("In", "period")],
    choices=["change", "period"],
)

_BY_SITE = f"""
    select
        site, period, count_if(change = 'gone')::bigint as gone, count_if(change = 'new')::bigint as new,
        count_if(change = 'changed')::bigint as changed, count_if(change = 'unchanged')::bigint as unchanged,
        count(*) as pages
    from page_changes where period_number = {_LATER} group by site, period
"""
_MOST_CHANGED = f"from ({_BY_SITE}) where gone + new + changed > 0 order by gone + new + changed desc, site limit 15"

REPORT = Report(
    sections=[
        Section(
            "changes",
            "change",
            "Between the last two periods",
            "change.html",
            LAST_CHANGES | _FIGURES | {"changed_sites": _MOST_CHANGED},
        )
    ],
    lists=[_PAGES, _SITES],
    site_parts=[SitePart("changes", "What changed?", "site_changes.html", {"changes": SiteRows(_BY_SITE)})],
    names={
        "change_names": _CHANGES,
        "change_columns": [
            Column(
                change.capitalize(), change, "count", f"changed-pages?site={{site}}&period={{period}}&change={change}"
            )
            for change in ("gone", "new", "changed", "unchanged")
        ],
    },
)
