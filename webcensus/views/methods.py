"""The paragraph that a paper would cite: what was crawled, when, under which rules, and what was left unread."""

import json
from datetime import datetime
from typing import Any

from webcensus.views.numbers import counted, figure
from webcensus.views.wording import REASONS

Rows = list[dict[str, Any]]

_SCOPES = {
    "site": "within the seeds' sites",
    "host": "within the seeds' hosts",
    "prefix": "below the seeds' paths",
    "web": "to any site",
}
_SITE_RULES = {
    "suffix": "registrable domains under the Public Suffix List, its private section included",
    "1996": "formed from host names by Bray's rule of 1996",
    "host": "single hosts",
}


def methods_paragraph(tables: dict[str, Rows], statistics: dict[str, dict[str, Any]]) -> str:
    runs, seeds = tables["runs"], tables["seeds"]
    if not runs or not seeds:
        return "Nothing has been crawled yet."
    value = {name: row["value"] for name, row in statistics.items()}
    ran_with = [json.loads(run["options"]) for run in runs]
    options = {row["name"]: json.loads(row["version"]) for row in tables["provenance"] if row["kind"] == "option"}
    versions = _listed(sorted({run["version"] for run in runs}))
    named = ", ".join(row["url"] for row in seeds) + " and others" * (seeds[0]["seeds"] > len(seeds))
    under = f" under {_listed(options['within'])}" if options["within"] else ""
    own_sites = any(row["name"] == "sites.csv" for row in tables["provenance"])
    sentences = [
        f"{_dates(runs[0]['started_at'], runs[-1]['ended_at'] or runs[-1]['started_at'])}, webcensus {versions} "
        f"crawled breadth first from {counted(seeds[0]['seeds'], 'start URL')} ({named}), in "
        f"{counted(len(tables['periods']), 'round')}.",
        f"It followed links, redirects and sitemaps {_SCOPES[options['scope']]}{under}, to a depth of at most "
        f"{figure(options['max_depth'])} and at most {counted(options['max_pages_per_site'], 'page')} a site.",
        f"It obeyed robots.txt, waited at least {min(each['delay'] for each in ran_with):g} s between requests to "
        "a host, and ran no JavaScript.",
        "A page is a URL whose latest answer was a success holding HTML or plain text.",
        f"Sites are {_SITE_RULES[options['site_rule']]}{', except where sites.csv says otherwise' * own_sites}.",
        f"The figures describe {counted(value['pages'], 'page')} on {figure(value['sites_with_pages'])} of the "
        f"{counted(value['sites'], 'site')} in scope.",
        _unread(tables["unread_urls"], statistics["complete_sites"]),
    ]
    return " ".join(sentences)


def _unread(reasons: Rows, complete: dict[str, Any]) -> str:
    sites = f"{figure(complete['numerator'])} of them {'was' if complete['numerator'] == 1 else 'were'} read in full"
    if not reasons:
        return f"{sites}, and no known URL was left unread."
    causes = "; ".join(f"{REASONS[row['reason']]}: {figure(row['count'])}" for row in reasons)
    return f"{sites}, and {counted(reasons[0]['denominator'], 'known URL')} went unread or cut short ({causes})."


def _dates(first: datetime, last: datetime) -> str:
    start, end = (f"{moment.day} {moment:%B %Y}" for moment in (first, last))
    return f"On {start} (UTC)" if start == end else f"Between {start} and {end} (UTC)"


def _listed(names: list[str]) -> str:
    return " and ".join(names)
