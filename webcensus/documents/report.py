"""Which documents do the sites publish, and can they be read?"""

from webcensus.report_parts import Column, Report, RowList, Section, SitePart, SiteRows

_FORMATS = {"pdf": "PDF", "docx": "Word", "xlsx": "Excel", "pptx": "PowerPoint"}
_STATES = {
    "read": "read",
    "read_in_part": "read in part",
    "only_images": "only images",
    "empty": "empty",
    "locked": "needs a password",
    "damaged": "damaged",
    "other_format": "not what its type says",
    "too_large": "too large",
    "too_complex": "took too much time or memory",
    "cut_short": "came only in part",
    "site_cap": "past its site's cap",
    "not_read": "not read",
}

_DOCUMENTS = RowList(
    "documents",
    "PDF and Office files",
    "content",
    "documents",
    """
    select
        url, site, title, format, coalesce(state, 'not_read') as state,
        case when is_tagged then 'tagged' when not is_tagged then 'untagged' end as tags, page_count, bytes
    from documents where is_in_scope
    """,
    "site, url",
    [
        Column("Document", "url", "url"),
        Column("Site", "site", "site"),
        Column("Title", "title"),
        Column("Format", "format", names=_FORMATS),
        Column("Text", "state", names=_STATES),
        Column("Tags", "tags"),
        Column("Pages", "page_count", "count"),
        Column("Size", "bytes", "bytes"),
    ],
    choices=["format", "state", "tags"],
)
_BY_SITE = """
    select
        site, count(*) as documents, sum(bytes)::bigint as bytes,
        if(count(is_tagged) > 0, count(*) filter (not is_tagged), null) as untagged,
        if(count(state) > 0, count(*) filter (state = 'only_images'), null) as only_images
    from documents where is_in_scope group by site
"""

REPORT = Report(
    sections=[
        Section(
            "content",
            "documents",
            "Which documents are there?",
            "documents.html",
            {
                "formats": "from document_formats order by count desc, format",
                "states": "from document_states order by count desc, state",
                "by_site": f"from ({_BY_SITE}) order by documents desc, site limit 10",
            },
        )
    ],
    lists=[_DOCUMENTS],
    site_parts=[SitePart("documents", "Its documents", "site_documents.html", {"totals": SiteRows(_BY_SITE)})],
    names={"document_format_names": _FORMATS, "document_state_names": _STATES},
)
