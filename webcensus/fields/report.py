"""The answers to the user's own questions."""

from duckdb import DuckDBPyConnection

from webcensus.formatting import counted
from webcensus.report_parts import Caution, Column, Report, RowList, Section, SitePart, SiteRows

_UNANSWERED = """
    select field, max(pages) from (select field, sum(unanswered) as pages from fields_by_period group by field, period)
    where pages > 0 group by field order by field
"""
_COUNTED = "from page_fields where is_in_scope and is_counted"
_BY_SITE = f"""
    with firsts as (
        select field, site, arg_min(period, period_number) as since from fields_by_period
        where count > 0 group by field, site
    )
    select site, field, count(*) as pages, arg_min(value, url) as example, since
    from ({_COUNTED} and position = 1) left join firsts using (field, site)
    group by site, field, since
"""
_PAGE, _SITE, _FIELD = Column("Page", "url", "url"), Column("Site", "site", "site"), Column("Field", "field")
_PAGES_OF_SITE = Column("Pages", "pages", "count", "field-pages?field={field}&site={site}")
_SINCE = Column("First in", "since")


def unanswered_notes(warehouse: DuckDBPyConnection) -> list[str]:
    return [
        f"The field '{field}' took too much time or memory, and has no answer for {counted(pages, 'page')}. "
        "A simpler pattern may do."
        for field, pages in warehouse.execute(_UNANSWERED).fetchall()
    ]


REPORT = Report(
    sections=[
        Section(
            "content",
            "fields",
            "Your own fields",
            "fields.html",
            {
                "fields": "from field_shares order by position",
                "history": """
                    select period, field, sum(count) / nullif(sum(denominator), 0) as share
                    from fields_by_period inner join (select field, position from field_shares) using (field)
                    group by period, period_number, field, position order by period_number, position
                """,
                "commonest": f"""
                    select field, value, count(*) as pages {_COUNTED} and value != '' group by field, value
                    qualify row_number() over (partition by field order by pages desc, value) <= 8
                    order by field, pages desc, value
                """,
            },
        )
    ],
    lists=[
        RowList(
            "field-pages",
            "Pages that have a field",
            "content",
            "page_fields",
            f"select url, site, field, value, first_seen_at {_COUNTED} and position = 1",
            "field, url",
            [_PAGE, _SITE, _FIELD, Column("First value", "value"), Column("Seen since", "first_seen_at", "date")],
            choices=["field"],
        ),
        RowList(
            "field-values",
            "What the fields found",
            "content",
            "page_fields",
            f"select url, site, field, value, position {_COUNTED}",
            "field, url, position",
            [_PAGE, _SITE, _FIELD, Column("Value", "value")],
            choices=["field"],
        ),
        RowList(
            "field-sites",
            "Sites that have a field",
            "content",
            "fields_by_period",
            _BY_SITE,
            "field, pages desc, site",
            [_SITE, _FIELD, _PAGES_OF_SITE, _SINCE, Column("For example", "example")],
            choices=["field", "since"],
        ),
    ],
    site_parts=[SitePart("fields", "Your own fields", "site_fields.html", {"rows": SiteRows(_BY_SITE, "field", 20)})],
    cautions=[
        lambda warehouse: (Caution("Unanswered.", note, "content.html#fields") for note in unanswered_notes(warehouse))
    ],
    names={"site_field_columns": [_FIELD, _PAGES_OF_SITE, _SINCE, Column("For example", "example")]},
)
