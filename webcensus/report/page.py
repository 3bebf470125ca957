"""`report/`: offline pages that show the published tables and compute nothing."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from duckdb import DuckDBPyConnection
from markupsafe import Markup

from webcensus.atlas.page import atlas_page
from webcensus.report.contents import FEATURES, LISTS, PAGES, SECTIONS, SERVED_ONLY
from webcensus.report.facts import census_title, shared_facts
from webcensus.report.frame import TITLE_FILE, Frame, templates
from webcensus.report.lists import Listed
from webcensus.report.site_pages import offline_site_pages
from webcensus.report_parts import Caution, Section
from webcensus.store.census import Census
from webcensus.store.files import UNFINISHED, write_text
from webcensus.store.publish import open_published
from webcensus.store.sql import records

_OF_ALL_PAGES = ("content", "technology", "studies")


def write_report(census: Census, checks: Sequence[Any], docs_page: str, *, with_atlas: bool) -> None:
    (census.report / "dbt").mkdir(parents=True, exist_ok=True)
    write_text(census.report / "quality.json", json.dumps(list(map(asdict, checks)), indent=2) + "\n")
    stale = set(PAGES)
    with open_published(census) as warehouse:
        title = census.options().title or census_title(warehouse, is_demo=census.demo_mark.exists())
        for name, text in _pages(warehouse, title, census.path.name, checks, docs_page, with_atlas):
            write_text(census.report / f"{name}.html", text)
            stale.discard(name)
    write_text(census.report / TITLE_FILE, title)
    for name in stale:
        (census.report / f"{name}.html").unlink(missing_ok=True)


def drop_report(census: Census) -> None:
    """Files that the user has put beside ours stay."""
    for name in (*(f"{page}.html" for page in (*PAGES, *LISTS, "site", "dbt/index")), "quality.json", TITLE_FILE):
        for ending in ("", UNFINISHED):
            (census.report / (name + ending)).unlink(missing_ok=True)


def _pages(
    warehouse: DuckDBPyConnection, title: str, folder: str, checks: Sequence[Any], docs_page: str, with_atlas: bool
) -> Iterator[tuple[str, str]]:
    """One at a time, since lists are large. The first screen comes last, when all that it leads to is there."""
    facts = shared_facts(warehouse)
    shared = facts | {"checks": checks, "with_atlas": with_atlas, "census_title": title, "folder": folder}
    inner = {page: _sections(warehouse, page, shared) for page in PAGES if page != "index"}
    inner = {page: sections for page, sections in inner.items() if sections}
    frame = Frame(title, {"index", "sites", "dbt/index", *inner, *SERVED_ONLY, *["atlas"] * with_atlas})

    yield "dbt/index", docs_page.replace("<body>", f"<body class='dbt'>{frame.navigation('dbt/index', '../')}", 1)
    if with_atlas:
        yield "atlas", atlas_page(warehouse, title=title, navigation=frame.navigation("atlas"))
    for name, rows in LISTS.items():
        yield name, Listed(warehouse, rows).offline_page(frame)
    yield "site", offline_site_pages(warehouse, frame, facts)
    for name in SERVED_ONLY:
        yield name, frame.page("served_only.html", name, heading=PAGES[name][1])
    for name, sections in inner.items():
        heading, is_pooled = PAGES[name][1], facts["spans_years"] and name in _OF_ALL_PAGES
        yield (
            name,
            frame.page("sections.html", name, "sorting", heading=heading, sections=sections, is_pooled=is_pooled),
        )

    cautions = [Caution("Warning", check.finding, "methods.html") for check in checks if not check.has_passed]
    cautions += [caution for feature in FEATURES for find in feature.cautions for caution in find(warehouse)]
    sections = _sections(warehouse, "index", shared | {"cautions": cautions, "pages": frame.pages})
    yield "index", frame.page("index.html", "index", script="sorting", sections=sections, **facts)


def _sections(warehouse: DuckDBPyConnection, page: str, shared: dict[str, Any]) -> list[tuple[Section, Markup]]:
    drawn = []
    for section in SECTIONS:
        if section.page == page:
            own = {
                name: list(records(warehouse, query)) if isinstance(query, str) else query(warehouse)
                for name, query in section.queries.items()
            }
            if body := templates().get_template(section.template).render(shared | own).strip():
                drawn.append((section, Markup(body)))
    return drawn
