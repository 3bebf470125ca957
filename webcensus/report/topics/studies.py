"""Bray's six questions of 1996, with the figures of the first studies beside the census's."""

from webcensus.report.topics.history import TIMELINE
from webcensus.report_parts import Report, Section


def _histograms(*tables: str) -> dict[str, str]:
    return {table: f"from {table} order by low" for table in tables}


def _breakdowns(*tables: str) -> dict[str, str]:
    return {table: f"from {table} order by count desc, columns(*) limit 40" for table in tables}


_SIZE = _breakdowns("doors") | {
    "url_schemes": """
        from (
            from url_schemes order by count > 0 and lycos_catalogued is null and downloaded = 0, count desc, scheme
            limit 12
        ) order by count desc, lycos_catalogued desc, scheme
    """
}
_PAGE = {"timeline": TIMELINE} | _histograms("page_sizes", "page_images", "page_links", "page_depths")
_LINKS = _histograms("site_visibility", "site_luminosity") | {
    "site_degrees": "from site_degrees where degree > 0 order by direction, degree",
    "site_links": "select *, count(*) over () as all_rows from site_links order by links desc, columns(*) limit 10",
}
_SITES = {
    "biggest": "from sites where is_in_scope order by pages desc nulls last, site limit 1",
    "site_rankings": "from site_rankings where rank <= 10 order by rank",
}
_FORMATS = _breakdowns(
    "url_extensions",
    "media_types",
    "html_sincerity",
    "page_charsets",
    "page_languages",
    "server_software",
)
_SHAPE = _breakdowns("site_bowtie", "site_sectors", "domain_shares", "site_statuses")

REPORT = Report(
    sections=[
        Section("studies", "size", "How big is it?", "study_size.html", _SIZE),
        Section("studies", "page", "What is the average page like?", "study_page.html", _PAGE),
        Section("studies", "links", "How richly connected is it?", "study_links.html", _LINKS),
        Section("studies", "sites", "What are the biggest and most visible sites?", "study_sites.html", _SITES),
        Section("studies", "formats", "What data formats are used?", "study_formats.html", _FORMATS),
        Section("studies", "shape", "What does it look like?", "study_shape.html", _SHAPE),
    ]
)
