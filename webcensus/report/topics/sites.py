"""The sites, their pages and their ties."""

from webcensus.report.wording import INCOMPLETE, STATUSES
from webcensus.report_parts import OWNERS, Column, Report, RowList, SitePart, SiteRows

_HOSTS = "(select site, string_agg(host, ' ' order by host) as hosts from site_hosts group by site)"
_READINGS = {"complete": "yes"} | {reason: f"no: {words}" for reason, words in INCOMPLETE.items()}
_IS_CRAWLED = "exists (from periods where year is null)"

SITES = RowList(
    "sites",
    "Sites",
    "sites",
    "sites",
    f"""
    select
        site, owners.owner, status, pages, page_urls,
        if(pages > 0 and {_IS_CRAWLED}, coalesce(found.findings, 0), found.findings) as findings,
        is_complete, if(is_complete, 'complete', incomplete_reason) as reading, unread_urls, in_sites, in_links,
        out_sites, out_links, sector, coalesce(bowtie, 'no core') as bowtie, pagerank, named.hosts
    from sites left join {OWNERS} as owners using (site) left join {_HOSTS} as named using (site)
    left join (select site, count(*) as findings from findings group by site) as found using (site)
    where is_in_scope
    """,
    "pages desc nulls last, site",
    [
        Column("Site", "site", "site"),
        Column("Owner", "owner"),
        Column("Pages", "pages", "count", "pages?site={site}"),
        Column("To mend", "findings", "count", "findings?site={site}"),
        Column("Status", "status", names=STATUSES),
        Column("Read in full", "reading", names=_READINGS),
        Column("Sites linking in", "in_sites", "count", "ties?target_site={site}"),
        Column("Sites linked to", "out_sites", "count", "ties?site={site}"),
    ],
    choices=["owner", "status", "reading"],
)
_CITED = RowList(
    "cited",
    "Sites outside the scope",
    "sites",
    "sites",
    f"""
    select site, status, in_sites, in_links, sector, named.hosts
    from sites left join {_HOSTS} as named using (site) where not is_in_scope
    """,
    "in_sites desc nulls last, in_links desc, site",
    [
        Column("Site", "site", "site"),
        Column("Status", "status", names=STATUSES),
        Column("Sites linking in", "in_sites", "count", "ties?target_site={site}"),
        Column("Links", "in_links", "count"),
    ],
    note="The census links to these sites, and did not crawl them.",
)
_PAGES = RowList(
    "pages",
    "Pages",
    "sites",
    "pages",
    """
    select
        url, site, title, bytes, words, links, images, forms, depth, charset, is_html, is_truncated, is_orphan,
        has_doctype, title is not null as has_title, has_password_field,
        coalesce(nullif(regexp_extract(lower(language), '^[a-z]+'), ''), 'not declared') as language
    from pages where is_in_scope and is_counted
    """,
    "depth nulls last, url",
    [
        Column("Page", "url", "url"),
        Column("Site", "site", "site"),
        Column("Title", "title"),
        Column("Size", "bytes", "bytes"),
        Column("Links", "links", "count"),
        Column("Images", "images", "count"),
        Column("Clicks from a seed", "depth", "count"),
    ],
)
_TIES = RowList(
    "ties",
    "Links between sites",
    "sites",
    "site_links",
    "select source_site as site, target_site, links from site_links",
    "links desc, site, target_site",
    [Column("From", "site", "site"), Column("To", "target_site", "site"), Column("Links", "links", "count")],
)

_ABOUT = {"labels": SiteRows("from site_labels where lower(label) != 'name'", "label, value")}
_NEIGHBOURS = {
    name: SiteRows(f"select {own}_site as site, {other}_site as other, links from site_links", "links desc, other")
    for name, own, other in (("citing", "target", "source"), ("cited", "source", "target"))
}
# `min_by` keeps five a site, where a window would sort every page.
_FIRST_PAGES = """
    select site, unnest(min_by({url: url, title: title, depth: depth}, (depth, length(url), url), 5), recursive := true)
    from pages where is_counted and is_noindex is not true group by site
"""

HEAD = Report(site_parts=[SitePart("figures", "", "site_figures.html", _ABOUT)], names={"statuses": STATUSES})
REPORT = Report(
    lists=[SITES, _CITED, _PAGES, _TIES],
    site_parts=[
        SitePart("ties", "Its ties", "site_ties.html", _NEIGHBOURS),
        SitePart("pages", "Its first pages", "site_first_pages.html", {"first": SiteRows(_FIRST_PAGES, "depth, url")}),
    ],
    names={"site_columns": SITES.columns},
)
