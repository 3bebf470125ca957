"""The paragraph that a paper would cite: what was crawled, when, under which rules, and what was left unread."""

import json
from datetime import datetime
from typing import Any

from webcensus.formatting import counted, figure
from webcensus.web.outcome_words import REASONS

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
    options = {row["name"]: json.loads(row["version"]) for row in tables["provenance"] if row["kind"] == "option"}
    sentences = [*_of_crawls(tables, options), *_of_imports(tables)]
    if not sentences:
        return "Nothing has been crawled or imported yet."
    value = {name: row["value"] for name, row in statistics.items()}
    namers = ["sites.csv"] * any(row["name"] == "sites.csv" for row in tables["provenance"])
    namers += ["the seed list"] * bool(tables["seed_names"])
    own_sites = f", except where {' or '.join(namers)} says otherwise" * bool(namers)
    read = statistics["pages_with_links"]["denominator"]
    sentences += [
        "A page is a URL whose latest answer was a success holding HTML or plain text.",
        f"Of {counted(value['page_urls'], 'such URL')}, copies within a site count once, and a site's machinery, the "
        "filling of traps and soft 404s do not count.",
        f"Sites are {_SITE_RULES[options['site_rule']]}{own_sites}.",
        f"The figures describe {counted(value['pages'], 'page')} on {figure(value['sites_with_pages'])} of "
        f"{counted(value['sites'], 'site')} in scope.",
    ]
    if value["unread_urls"] is not None:
        sentences.append(_unread(tables["unread_urls"], statistics["complete_sites"]))
    if read != value["pages"]:
        sentences.append(f"The content of {counted(read, 'page')} is held, and figures on content are out of those.")
    return " ".join(sentences)


def _scripts(runs: Rows) -> str:
    modes = {json.loads(run["options"]).get("render") for run in runs}
    if "all" in modes:
        return "rendered pages in Chromium"
    return "rendered in Chromium the pages that are empty without scripts" if "shells" in modes else "ran no JavaScript"


def _of_crawls(tables: dict[str, Rows], options: dict[str, Any]) -> list[str]:
    runs, seeds = [run for run in tables["runs"] if run["period"]], tables["seeds"]
    if not runs or not seeds:
        return []
    named = ", ".join(row["url"] for row in seeds) + " and others" * (seeds[0]["seeds"] > len(seeds))
    under = f" under {' and '.join(options['within'])}" if options["within"] else ""
    return [
        f"{_dates(runs[0]['started_at'], runs[-1]['ended_at'] or runs[-1]['started_at'])}, webcensus {_versions(runs)} "
        f"crawled breadth first from {counted(seeds[0]['seeds'], 'start URL')} ({named}), in "
        f"{counted(len({run['period'] for run in runs}), 'round')}.",
        f"It followed links, redirects and sitemaps {_SCOPES[options['scope']]}{under}, to a depth of at most "
        f"{figure(options['max_depth'])} and at most {counted(options['max_pages_per_site'], 'page')} a site.",
        f"It obeyed robots.txt, waited at least {min(json.loads(run['options'])['delay'] for run in runs):g} s between "
        f"requests to a host, and {_scripts(runs)}.",
    ]


def _of_imports(tables: dict[str, Rows]) -> list[str]:
    files, years = tables["imports"], [period for period in tables["periods"] if period["year"]]
    if not files:
        return []
    runs, counts = [run for run in tables["runs"] if run["kind"] == "import"], files[0]
    filters = {json.loads(run["options"])["filters"] for run in runs}
    taken = f", taking captures {' or '.join(sorted(filters))}" if all(filters) else ""
    sentences = [
        f"webcensus {_versions(runs)} read {counted(counts['all_read'], 'record')} in "
        f"{counted(counts['files'], 'archive file')}{taken}, and imported {figure(counts['all_imported'])}; "
        f"{figure(counts['all_damaged'])} {'was' if counts['all_damaged'] == 1 else 'were'} damaged."
    ]
    if (captures := tables["imported"][0]["captures"]) < counts["all_imported"]:
        sentences.append(f"Without copies, they are {counted(captures, 'capture')}.")
    if years:
        dates = _dates(years[0]["started_at"], years[-1]["ended_at"])
        sentences.append(f"The captures were made {dates[0].lower()}{dates[1:]}, and their hosts are the scope.")
    return sentences


def _versions(runs: Rows) -> str:
    return " and ".join(sorted({run["version"] for run in runs}))


def _unread(reasons: Rows, complete: dict[str, Any]) -> str:
    sites = f"{figure(complete['numerator'])} of them {'was' if complete['numerator'] == 1 else 'were'} read in full"
    if not reasons:
        return f"{sites}, and no known URL was left unread."
    causes = "; ".join(f"{REASONS[row['reason']]}: {figure(row['count'])}" for row in reasons)
    return f"{sites}, and {counted(reasons[0]['denominator'], 'known URL')} went unread or cut short ({causes})."


def _dates(first: datetime, last: datetime) -> str:
    start, end = (f"{moment.day} {moment:%B %Y}" for moment in (first, last))
    return f"On {start} (UTC)" if start == end else f"Between {start} and {end} (UTC)"
