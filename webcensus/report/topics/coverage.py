"""How much was missed, and what was left out on purpose?"""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection

from webcensus.estimate.coverage.sentence import coverage_advice, coverage_headline, coverage_sentence
from webcensus.formatting import counted, figure
from webcensus.report.silent_hosts import silent_hosts_note
from webcensus.report.wording import INCOMPLETE, UNCOUNTED
from webcensus.report_parts import Caution, Column, Report, RowList, Section
from webcensus.store.sql import records
from webcensus.web.outcome_words import REASONS

COVERAGE = "from coverage where population = 'pages'"
UNREAD = "from unread_urls order by count desc, reason"
IMPORTED = "select count(*) as captures from fetches semi join (from periods where year > 0) using (period)"
IMPORTS = """
    select
        *, count(*) over () as files, sum(records_read) over () as all_read, sum(imported) over () as all_imported,
        sum(damaged) over () as all_damaged
    from imports order by is_finished, damaged desc, file limit 20
"""
_INCOMPLETE_SITES = """
    select *, count(*) over () as all_rows from sites where not is_complete order by unread_urls desc, site limit 20
"""


def _cautions(warehouse: DuckDBPyConnection) -> Iterator[Caution]:
    stat = {row["name"]: row for row in records(warehouse, "from statistics")}
    for row in list(records(warehouse, IMPORTS))[:1]:
        if not row["is_finished"]:
            yield Caution("Unfinished", "An import was stopped before its end. Run the same command again.")
        if damaged := row["all_damaged"]:
            yield Caution("Damage", f"{counted(damaged, 'damaged record')} could not be imported.", "damage.html")
    for (waiting,) in warehouse.execute("select count from unread_urls where reason = 'not_yet_fetched'").fetchall():
        text = f"The crawl stopped with {counted(waiting, 'known URL')} still to fetch. Run it again to go on."
        yield Caution("Unfinished", text, "unread.html?reason=not_yet_fetched")
    pages, held = stat["pages"]["value"], stat["pages_with_links"]["denominator"]
    if pages and held < pages:
        text = f"{figure(held)} of {counted(pages, 'page')} came with content. Figures on content leave out the rest."
        yield Caution("Content not held", text)
    read, judged = (stat["complete_sites"][name] or 0 for name in ("numerator", "denominator"))
    if read < judged:
        text = f"{figure(judged - read)} of {counted(stat['sites']['value'], 'site')} could not be read in full"
        yield Caution("Incomplete", f"{text}, so counts are lower bounds.", "sites.html?is_complete=false")
    if note := silent_hosts_note(warehouse):
        yield Caution("Silent hosts", f"{note}, so the figures hold nothing of them.")


_FILES = RowList(
    "files",
    "Archive files",
    "coverage",
    "imports",
    "from imports",
    "is_finished, damaged desc, file, filters",
    [
        Column("File", "file", "url"),
        Column("Format", "format"),
        Column("Size", "bytes", "bytes"),
        Column("Read", "records_read", "count"),
        Column("Imported", "imported", "count"),
        Column("Skipped", "skipped", "count"),
        Column("Damaged", "damaged", "count", "damage?file={file}"),
        Column("Finished", "is_finished"),
    ],
)
_DAMAGE = RowList(
    "damage",
    "Damaged records",
    "coverage",
    "import_skips",
    "select file, file_offset, detail from import_skips where reason = 'damaged'",
    "file, file_offset",
    [Column("File", "file", "url"), Column("Offset", "file_offset", "count"), Column("Fault", "detail")],
)
_UNCOUNTED = RowList(
    "uncounted",
    "URLs that do not count as pages",
    "coverage",
    "pages",
    "select url, site, uncounted_reason as reason, copy_of, title from pages where is_in_scope and not is_counted",
    "site, url",
    [
        Column("URL", "url", "url"),
        Column("Site", "site", "site"),
        Column("Why", "reason", names=UNCOUNTED),
        Column("Copy of", "copy_of", "url"),
    ],
    choices=["reason"],
)
_UNREAD = RowList(
    "unread",
    "URLs left unread",
    "coverage",
    "unread",
    "from unread",
    "site, reason, url",
    [Column("URL", "url", "url"), Column("Site", "site", "site"), Column("Why", "reason", names=REASONS)],
    choices=["reason"],
)
_URLS = RowList(
    "urls",
    "Known URLs in scope",
    "coverage",
    "urls",
    """
    select
        url, site, outcome, status, final_url,
        case
            when coalesce(extension, 'html') in ('html', 'htm') then 'html or none'
            when extension in ('jpg', 'jpe') then 'jpeg'
            else extension
        end as extension
    from urls where is_in_scope and is_content
    """,
    "url",
    [
        Column("URL", "url", "url"),
        Column("Site", "site", "site"),
        Column("Last gave", "outcome", names=REASONS),
        Column("Status", "status", "code"),
        Column("Redirects to", "final_url", "url"),
    ],
    choices=["outcome"],
)
_TRAPS = RowList(
    "traps",
    "Traps",
    "coverage",
    "traps",
    "select pattern, site, parameter, requests, example_url from traps",
    "requests desc, pattern, parameter",
    [
        Column("Pattern", "pattern"),
        Column("Site", "site", "site"),
        Column("Ignored parameter", "parameter"),
        Column("Requests", "requests", "count"),
        Column("Such as", "example_url", "url"),
    ],
    note="A trap makes new URLs without end, as a calendar does.",
)

REPORT = Report(
    sections=[
        Section("coverage", "missed", "", "missed.html", {"coverage": COVERAGE}),
        Section(
            "coverage",
            "unread",
            "What was left unread?",
            "unread.html",
            {
                "unread_urls": UNREAD,
                "incomplete_sites": _INCOMPLETE_SITES,
                "url_outcomes": "from url_outcomes order by count desc, outcome, status",
            },
        ),
        Section(
            "coverage",
            "uncounted",
            "What does not count?",
            "uncounted.html",
            {
                "uncounted_urls": "from uncounted_urls order by count desc, reason",
                "traps": "select *, count(*) over () as all_rows from traps order by requests desc, pattern limit 10",
            },
        ),
        Section(
            "coverage",
            "archives",
            "What did the archives hold?",
            "archives.html",
            {"imports": IMPORTS, "imported": IMPORTED},
        ),
    ],
    lists=[_UNREAD, _URLS, _UNCOUNTED, _TRAPS, _FILES, _DAMAGE],
    cautions=[_cautions],
    names={
        "coverage_advice": coverage_advice,
        "coverage_headline": coverage_headline,
        "coverage_sentence": coverage_sentence,
        "incomplete": INCOMPLETE,
        "uncounted": UNCOUNTED,
        "trap_columns": _TRAPS.columns,
        "file_columns": _FILES.columns,
    },
)
