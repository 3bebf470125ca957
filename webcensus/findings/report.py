"""What needs mending: the page, the lists, and the part of a site's page."""

from webcensus.findings.kinds import KINDS
from webcensus.report_parts import OWNERS, Column, Report, RowList, Section, SitePart, SiteRows

_TITLES = {name: kind.title for name, kind in KINDS.items()}
_PRESSING = f"list_position({list(KINDS)}, kind)"
_SEVERITIES = ("error", "warning", "notice")
# A finding without pages is of a whole host.
MOST_PRESSING_FIRST = f"list_position({list(_SEVERITIES)}, severity), pages desc nulls first, {_PRESSING}, site, url"

BY_KIND = f"""
    select kind, severity, count(*) as findings, count(distinct site) as sites
    from findings group by kind, severity order by {_PRESSING}
"""
_BY_SITE = f"""
    select counts.*, owner, count(*) over () as all_rows
    from (
        select site, {", ".join(f"count_if(severity = '{each}')::bigint as {each}s" for each in _SEVERITIES)}
        from findings group by site
    ) as counts
    left join {OWNERS} using (site)
    order by errors desc, warnings desc, notices desc, site limit 25
"""

_FINDINGS = RowList(
    "findings",
    "Things to mend",
    "mend",
    "findings",
    f"""
    select url, kind, severity, site, owner, detail, pages, found_on, anchor, first_found_at
    from findings left join {OWNERS} using (site)
    """,
    MOST_PRESSING_FIRST,
    [
        Column("URL", "url", "url"),
        Column("Kind", "kind", names=_TITLES),
        Column("Site", "site", "site"),
        Column("What was seen", "detail"),
        Column("On pages", "pages", "count", "finding-pages?site={site}&kind={kind}&url={url}"),
        Column("Such as", "found_on", "url"),
        Column("Link text", "anchor"),
        Column("First found", "first_found_at", "date"),
    ],
    choices=["kind", "severity", "owner"],
    note="A fault that many pages share, such as a link in a site's template, is one row.",
)
_PAGES = RowList(
    "finding-pages",
    "Pages that hold something to mend",
    "mend",
    "finding_pages",
    "select found_on, url, kind, site, anchor, first_found_at from finding_pages where found_on is not null",
    f"{_PRESSING}, site, url, found_on",
    [
        Column("Page", "found_on", "url"),
        Column("URL", "url", "url"),
        Column("Kind", "kind", names=_TITLES),
        Column("Site", "site", "site"),
        Column("Link text", "anchor"),
        Column("First found", "first_found_at", "date"),
    ],
    choices=["kind"],
)

REPORT = Report(
    sections=[
        Section(
            "mend",
            "mend",
            "What needs mending?",
            "mend.html",
            {"kinds": BY_KIND, "sites": _BY_SITE, "owners": "from site_labels where lower(label) = 'owner' limit 1"},
        )
    ],
    lists=[_FINDINGS, _PAGES],
    site_parts=[
        SitePart(
            "mend",
            "What needs mending?",
            "site_findings.html",
            {
                "kinds": SiteRows(
                    "select site, kind, severity, count(*) as findings from findings group by all",
                    _PRESSING,
                    len(KINDS),
                ),
                "first": SiteRows("from findings", MOST_PRESSING_FIRST, 5),
            },
        )
    ],
    styles=["findings.css"],
    names={"finding_kinds": KINDS, "finding_columns": [c for c in _FINDINGS.columns[:6] if c.name != "site"]},
)
