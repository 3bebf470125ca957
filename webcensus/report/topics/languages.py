"""Which languages are the pages in, and what do they say of themselves?"""

from webcensus.report_parts import Column, Report, RowList, Section, SitePart, SiteRows
from webcensus.web.languages import NAMES

_NAMES = NAMES | {"unsure": "Unsure"}
_READ = "pages where is_in_scope and is_counted and words is not null"
_PAGES = RowList(
    "languages",
    "The language, description and date of each page",
    "content",
    "pages",
    f"""
    select
        url, site, coalesce(detected_language, 'unsure') as written_in, language as declared,
        case
            when is_language_misdeclared then 'another' when language is null then 'none'
            when not is_language_misdeclared then 'the same'
        end as declares,
        modified_at, coalesce(year(modified_at)::varchar, 'not stated') as modified_in,
        description, if(description is null, 'no', 'yes') as has_description
    from {_READ}
    """,
    "site, url",
    [
        Column("Page", "url", "url"),
        Column("Site", "site", "site"),
        Column("Written in", "written_in", names=_NAMES),
        Column("Declared", "declared"),
        Column("Last changed", "modified_at", "date"),
        Column("Description", "description"),
    ],
    choices=["written_in", "declares", "modified_in", "has_description"],
    note="The language is detected from the text. The date and the description are the page's own word.",
)
_SECTION = Section(
    "content",
    "languages",
    "Which languages, and how recent?",
    "languages.html",
    {
        "detected": "from detected_languages order by count desc, language",
        "dates": "from page_dates order by modified_in desc",
    },
)
_BY_SITE = f"""
    select
        site, coalesce(detected_language, 'unsure') as language, count(*) as count,
        count(*) filter (is_language_misdeclared) as declared_otherwise,
        count(*) filter (pages.language is null) as undeclared
    from {_READ} group by site, detected_language
"""

REPORT = Report(
    sections=[_SECTION],
    lists=[_PAGES],
    site_parts=[
        SitePart(
            "languages", "Its languages", "site_languages.html", {"rows": SiteRows(_BY_SITE, "count desc, language", 5)}
        )
    ],
    names={"language_names": _NAMES},
)
