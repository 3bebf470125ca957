"""`report/`: one offline page that shows the published tables and computes nothing."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from webcensus.atlas.page import atlas_page
from webcensus.estimate.report import estimated_runs
from webcensus.lists.site_file import NAME_HEADERS
from webcensus.report.methods import methods_paragraph
from webcensus.report.silent_hosts import silent_hosts_note
from webcensus.report.wording import INCOMPLETE, REASONS, UNCOUNTED
from webcensus.rot.report import half_life_words, latest_rounds, with_interval
from webcensus.store.census import Census
from webcensus.store.files import write_text
from webcensus.store.publish import open_published
from webcensus.store.sql import records
from webcensus.templating import own_script, page_templates, script_hash

_LATER = "(select max(period_number) from periods where previous_number is not null)"
_COMPARED = f"(select unnest([previous_number, period_number]) from periods where period_number = {_LATER})"
# What the page shows of each table.
_QUERIES = {
    "statistics": "from statistics order by position",
    "runs": "from runs order by started_at",
    "periods": "from periods order by period_number",
    "provenance": "from provenance where kind != 'part' order by kind, name",
    "seeds": "select url, count(*) over () as seeds from urls where is_seed order by url limit 3",
    "seed_names": f"from host_labels where lower(label) in {NAME_HEADERS} limit 1",
    "sites": "from sites where is_in_scope order by pages desc nulls last, site limit 500",
    "incomplete_sites": "from sites where not is_complete order by unread_urls desc, site limit 200",
    "traps": "from traps order by requests desc, pattern limit 200",
    "site_rankings": "from site_rankings where rank <= 10 order by rank",
    "site_degrees": "from site_degrees where degree > 0 order by direction, degree",
    "broken_targets": "from broken_targets order by verdict, pages desc, target_url limit 200",
    "url_schemes": "from (from url_schemes order by count > 0 and lycos_catalogued is null and downloaded = 0,"
    " count desc, scheme limit 12) order by count desc, lycos_catalogued desc, scheme",
    "imported": "select count(*) as captures from fetches semi join (from periods where year > 0) using (period)",
    "imports": "select *, count(*) over () as files, sum(records_read) over () as all_read, sum(imported) over ()"
    " as all_imported, sum(damaged) over () as all_damaged from imports"
    " order by is_finished, damaged desc, file limit 200",
    "damages": "from import_skips where reason = 'damaged' order by file, file_offset limit 200",
    "site_links": "from site_links order by links desc, source_site, target_site limit 15",
    "site_changes": f"from site_changes where change in ('died', 'revived', 'new') and period_number = {_LATER}"
    " order by change, site limit 200",
    "page_changes": f"from page_changes_by_period where period_number = {_LATER} order by count desc, change",
    "compared_periods": f"from periods where period_number in {_COMPARED} order by period_number",
    "history": f"from statistics_by_period where period_number in {_COMPARED}",
    "format_history": f"from formats_by_period where period_number in {_COMPARED} order by count desc, media_type",
    "timeline": "select period, max(value) filter (name = 'pages') as pages,"
    " max(value) filter (name = 'page_urls') as page_urls, max(value) filter (name = 'sites') as sites,"
    " max(value) filter (name = 'mean_page_bytes') as bytes, max(value) filter (name = 'mean_page_links') as links,"
    " max(value) filter (name = 'https_pages') as https from statistics_by_period group by period, period_number"
    " order by period_number",
}
_HISTOGRAMS = ("page_sizes", "page_images", "page_links", "page_depths", "site_visibility", "site_luminosity")
_BREAKDOWNS = (
    "doors", "domain_shares", "html_sincerity", "media_types", "page_charsets", "page_languages",
    "detected_languages", "server_software",
    "site_bowtie", "site_sectors", "site_statuses", "uncounted_urls", "unread_urls", "url_extensions", "url_outcomes",
)  # fmt: skip
_QUERIES |= {table: f"from {table} order by low" for table in _HISTOGRAMS}
_QUERIES |= {table: f"from {table} order by count desc, columns(*) limit 40" for table in _BREAKDOWNS}


def write_report(census: Census, checks: Sequence[Any], docs_page: str, *, with_atlas: bool) -> None:
    is_demo = census.demo_mark.exists()
    with open_published(census) as warehouse:
        tables: dict[str, list[Any]] = {name: list(records(warehouse, query)) for name, query in _QUERIES.items()}
        tables["estimated_runs"] = estimated_runs(warehouse)
        tables["rot_rounds"] = list(latest_rounds(warehouse))
        tables["silent_hosts"] = list(filter(None, [silent_hosts_note(warehouse)]))
        atlas = atlas_page(warehouse, is_demo=is_demo) if with_atlas else None
    (census.report / "dbt").mkdir(parents=True, exist_ok=True)
    write_text(census.report / "dbt/index.html", docs_page)
    write_text(census.report / "quality.json", json.dumps(list(map(asdict, checks)), indent=2) + "\n")
    if atlas:
        write_text(census.report / "atlas.html", atlas)
    else:
        (census.report / "atlas.html").unlink(missing_ok=True)
    write_text(census.report / "index.html", _page(tables, checks, is_demo, with_atlas))


def _page(tables: dict[str, list[dict[str, Any]]], checks: Sequence[Any], is_demo: bool, with_atlas: bool) -> str:
    templates = page_templates()
    templates.filters |= {"log10": math.log10, "with_interval": with_interval, "half_life_words": half_life_words}
    script = own_script(__package__, "sorting")
    statistics = {row["name"]: row for row in tables["statistics"]}
    return templates.get_template("report.html").render(
        tables,
        stat=statistics,
        rounds=[period for period in tables["periods"] if not period["year"]],
        years=[period for period in tables["periods"] if period["year"]],
        checks=checks,
        is_demo=is_demo,
        with_atlas=with_atlas,
        methods=methods_paragraph(tables, statistics),
        reasons=REASONS,
        uncounted=UNCOUNTED,
        incomplete=INCOMPLETE,
        script=script,
        script_hash=script_hash(script),
    )
