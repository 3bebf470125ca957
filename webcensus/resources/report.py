"""What do pages weigh, what is broken in them, and whom do they call on?"""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection

from webcensus.formatting import counted, figure
from webcensus.report_parts import Column, Report, RowList, Section, SitePart, SiteRows
from webcensus.store.sql import records

_KINDS = {
    "html": "HTML", "image": "Images", "script": "Scripts", "style": "Style sheets", "font": "Fonts",
    "media": "Sound and video", "frame": "Frames", "other": "Other",
    "html_style_script": "HTML, style sheets and scripts", "all": "The whole page",
}  # fmt: skip
_VERDICTS = {
    "alive": "there", "dead": "broken", "blocked": "blocked", "unknown": "no usable answer",
    "missed": "not in the archive", "unchecked": "not checked",
}  # fmt: skip

_WEIGHED = "from page_weights where is_counted and is_in_scope and bytes is not null"
_WEIGHT_COLUMNS = [
    Column("Page", "url", "url"),
    Column("Site", "site", "site"),
    Column("Weight", "bytes", "bytes"),
    *(Column(_KINDS[kind], f"{kind}_bytes", "bytes") for kind in ("html", "image", "script")),
]
_PAGES_COLUMN = Column("Pages", "pages", "count", "third-party-pages?site={site}&third_party={third_party}")

_LISTS = [
    RowList(
        "page-weights",
        "Pages by weight",
        "technology",
        "page_weights",
        f"select * exclude (is_counted, is_in_scope), unweighed > 0 as is_partial {_WEIGHED}",
        "bytes desc, url",
        [*_WEIGHT_COLUMNS, Column("Resources", "resources", "count"), Column("Of unknown size", "unweighed", "count")],
        note="A page with a resource of unknown size weighs at least this much.",
    ),
    RowList(
        "resources",
        "What the pages embed",
        "technology",
        "resource_urls",
        "from resource_urls",
        "verdict != 'dead', pages desc, url, kind",
        [
            Column("Resource", "url", "url"),
            Column("Kind", "kind"),
            Column("Verdict", "verdict", names=_VERDICTS),
            Column("Status", "status", "code"),
            Column("Size", "bytes", "bytes"),
            Column("On pages", "pages", "count"),
            Column("Such as", "example_page_url", "url"),
        ],
        choices=["kind", "verdict"],
        note="The table `resources` has every page that embeds each.",
    ),
    RowList(
        "third-parties",
        "Third parties, by site",
        "technology",
        "third_parties",
        "from third_parties",
        "pages desc, site, third_party",
        [
            Column("Site", "site", "site"),
            Column("Third party", "third_party"),
            _PAGES_COLUMN,
            Column("Share of its pages", "share", "share"),
            Column("Such as", "example_url", "url"),
        ],
    ),
    RowList(
        "third-party-pages",
        "Pages that call on third parties",
        "technology",
        "resources",
        """
        select distinct page_url as url, site, third_party from resources
        where is_third_party and page_url in (select url from page_weights where is_counted and is_in_scope)
        """,
        "third_party, url",
        [Column("Page", "url", "url"), Column("Site", "site", "site"), Column("Third party", "third_party")],
    ),
]

_WEIGHT = {
    "kinds": "from weight_by_kind order by position",
    "by_year": f"""
        select year(last_seen_at) as year, count(*) as pages, avg(weighed.bytes) as mean,
            median(weighed.bytes) as median
        from ({_WEIGHED}) as weighed inner join pages using (url) group by year order by year
    """,
    "heaviest": f"select *, count(*) over () as all_rows {_WEIGHED} order by bytes desc, url limit 10",
}
_RESOURCES = {
    "verdicts": """
        select verdict, sum(count)::bigint as count, denominator, sum(share) as share,
            sum(mixed_content)::bigint as mixed
        from resource_verdicts group by verdict, denominator order by count desc, verdict
    """,
    "kinds": """
        select kind, sum(count)::bigint as count, denominator, sum(share) as share
        from resource_verdicts group by kind, denominator order by count desc, kind
    """,
}
_THIRD_PARTIES = {
    "rows": "select *, count(*) over () as all_rows from third_party_shares order by count desc, third_party limit 16"
}
_OF_A_SITE = {
    "weights": SiteRows(
        f"select site, count(*) as pages, median(bytes) as median, max(bytes) as most {_WEIGHED} group by site"
    ),
    "third_parties": SiteRows("from third_parties", "pages desc, third_party", 5),
}


def resource_lines(warehouse: DuckDBPyConnection) -> Iterator[str]:
    """For the terminal, once any resource has been weighed."""
    for whole in list(records(warehouse, "from weight_by_kind where kind = 'all' and pages > 0")):
        rows = list(records(warehouse, _RESOURCES["verdicts"]))
        counts = {row["verdict"]: row["count"] for row in rows}
        yield (
            f"The mean page weighs {'at least ' * bool(whole['partly_weighed_pages'])}"
            f"{figure(whole['mean_bytes'], 'bytes')} with its resources, over {counted(whole['pages'], 'page')}. "
            f"Of {counted(sum(counts.values()), 'resource')}, broken: {counts.get('dead', 0):,}"
            + f"; not in the archive: {counts.get('missed', 0):,}" * ("missed" in counts)
            + "."
        )


REPORT = Report(
    sections=[
        Section("technology", "weight", "What does a page weigh?", "weight.html", _WEIGHT),
        Section("technology", "resources", "What do the pages embed?", "resources.html", _RESOURCES),
        Section("technology", "third-parties", "Whom do the pages call on?", "third_parties.html", _THIRD_PARTIES),
    ],
    lists=_LISTS,
    site_parts=[SitePart("resources", "What do its pages load?", "site_resources.html", _OF_A_SITE)],
    names={
        "resource_kinds": _KINDS,
        "resource_verdicts": _VERDICTS,
        "weight_columns": _WEIGHT_COLUMNS,
        "third_party_pages": _PAGES_COLUMN,
    },
)
