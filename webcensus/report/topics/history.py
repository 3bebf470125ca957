"""What does each period hold, and what were its pages like?"""

from webcensus.report_parts import Column, Report, RowList, Section

_FIGURES = {
    "pages": Column("Pages", "pages", "count"),
    "sites": Column("Sites", "sites", "count"),
    "mean_page_bytes": Column("Mean page", "mean_page_bytes", "bytes"),
    "median_page_bytes": Column("Median page", "median_page_bytes", "bytes"),
    "mean_page_words": Column("Words a page", "mean_page_words", "mean"),
    "mean_page_links": Column("Links a page", "mean_page_links", "mean"),
    "pages_with_images": Column("With an image", "pages_with_images", "share"),
    "https_pages": Column("Over HTTPS", "https_pages", "share"),
}
TIMELINE = f"""
    select
        period, any_value(captures) as captures, any_value(periods.bytes) as bytes,
        any_value(captures_without_content) as without_content,
        max(denominator) filter (name = 'pages_with_links') as read_pages,
        {", ".join(f"max(value) filter (name = '{name}') as {name}" for name in _FIGURES)}
    from periods left join statistics_by_period using (period, period_number)
    group by period, period_number order by period_number
"""
_PERIOD = Column("Period", "period")
_HOLDINGS = [
    _PERIOD,
    Column("Captures", "captures", "count", "captures?period={period}"),
    Column("Without content", "without_content", "count"),
    Column("Size", "bytes", "bytes"),
    _FIGURES["pages"]._replace(leads_to="period-pages?period={period}"),
    _FIGURES["sites"],
]
_AVERAGES = [_PERIOD, Column("Pages with content", "read_pages", "count"), *list(_FIGURES.values())[2:]]

_TYPE = "coalesce(detected_type, served_type, 'unknown')"
_FORMATS = f"""
    with by_type as (
        select period, period_number, {_TYPE} as media_type, sum(share) as share from format_profile group by all
    ),
    commonest as (select media_type, sum(share) as shares from by_type group by all order by 2 desc, 1 limit 6)
    select period, media_type, coalesce(share, 0) as share
    from (select distinct period, period_number from by_type) cross join commonest
    left join by_type using (period, period_number, media_type)
    order by period_number, shares desc, media_type
"""
_PROFILE = RowList(
    "formats",
    "Formats by period",
    "history",
    "format_profile",
    "from format_profile",
    "period_number desc, count desc, served_type, pronom_id",
    [
        _PERIOD,
        Column("Served as", "served_type"),
        Column("Format, by its content", "format_name"),
        Column("Version", "format_version"),
        Column("PRONOM id", "pronom_id"),
        Column("Captures", "count", "count"),
        Column("Share", "share", "share"),
        Column("Size", "bytes", "bytes"),
    ],
    choices=["period"],
    note="Of answers with status 200. The format is told only where the archive holds the body.",
)
_HAS_IMPORTS = "exists (from periods where year is not null)"
_CAPTURES = RowList(
    "captures",
    "Captures",
    "history",
    "fetches",
    f"""
    select url, period, fetched_at, status, served_type, archive_file, archive_offset, record_id, digest
    from fetches where is_requested and period is not null and {_HAS_IMPORTS}
    """,
    "fetched_at, url, digest",
    [
        Column("URL", "url", "url"),
        Column("Captured", "fetched_at", "date"),
        Column("Status", "status", "code"),
        Column("Type", "served_type"),
        Column("File", "archive_file"),
        Column("Offset", "archive_offset", "code"),
    ],
    choices=["period"],
    note="To cite a capture, give its URL, time, file and offset. The CSV also has its record id and digest.",
)
_PAGES = RowList(
    "period-pages",
    "The pages of each period",
    "history",
    "pages_by_period",
    f"select period, period_number, url, site from pages_by_period where is_in_scope and is_counted and {_HAS_IMPORTS}",
    "period_number, url",
    [Column("Page", "url", "url"), Column("Site", "site", "site"), _PERIOD],
    choices=["period"],
)

_BY_PERIOD = {"timeline": TIMELINE}
REPORT = Report(
    sections=[
        Section("history", "holdings", "How much was captured?", "holdings.html", _BY_PERIOD),
        Section("history", "averages", "What were the pages like?", "averages.html", _BY_PERIOD),
        Section(
            "history",
            "formats",
            "Which formats were used?",
            "period_formats.html",
            {
                "shares": _FORMATS,
                "profile": "select *, count(*) over () as all_rows from format_profile"
                " order by count desc, period_number, served_type, pronom_id limit 12",
            },
        ),
    ],
    lists=[_CAPTURES, _PAGES, _PROFILE],
    names={"holding_columns": _HOLDINGS, "average_columns": _AVERAGES, "profile_columns": _PROFILE.columns},
)
