"""Export where each dead URL should lead, as CSV and as a map for nginx."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

from webcensus.errors import Refused
from webcensus.formatting import as_text_in_a_spreadsheet
from webcensus.report.exports.selection import selected_tables
from webcensus.report.options import ExportOptions
from webcensus.store.census import Census
from webcensus.store.destination import destination_of
from webcensus.store.files import write_text, written_whole
from webcensus.store.publish import open_published
from webcensus.store.sql import Row, records
from webcensus.web.replay import replay_url
from webcensus.web.urls import host_of, path_of

_MAP_ENDINGS = (".map", ".conf")
_WORD_BYTES = 4000  # nginx refuses a whole file for one word that is longer than its buffer
_PLAIN = re.compile(r"[^\w/=&%,:@~-]", re.ASCII)
_DOLLAR = "webcensus_dollar"
_USE = """\
# Include this file in nginx's http block, and put this line in each server block:
#     if ($webcensus_redirect) { return 302 $webcensus_redirect; }
# The keys are regular expressions because nginx would ignore the letter case of plain ones.
"""
# The last check that told anything stands. Links out of the census are other people's URLs.
_CHECKED = """
    with checks as (from ({rows}) where panel != 'links' and verdict in ('alive', 'dead')),
    last as (from checks qualify checked_at = max(checked_at) over (partition by url)),
    urls as (
        select
            url, min(verdict) as verdict, min(reason) as reason, max(cited_by) as cited_by, max(seen_at) as seen_at,
            arg_max(found_at, coalesce(seen_at, checked_at)) as found_at
        from last group by url
    ),
    mementos as (
        select url, arg_max(memento_url, (checked_at, memento_at)) as memento_url from checks group by url
    ),
    captured as (
        select url, arg_min(fetched_at, abs(epoch(fetched_at) - epoch(coalesce(seen_at, now()::timestamp)))) as copy_at
        from fetches inner join urls using (url)
        anti join (select url, last_seen_at as fetched_at from pages where uncounted_reason = 'soft_404')
            using (url, fetched_at)
        where verdict = 'dead' and outcome = 'ok' and (period not like 'round %' or archive_file is not null)
        group by url
    )
    from urls left join mementos using (url) left join captured using (url)
    order by cited_by desc, url
"""


class Redirect(NamedTuple):
    url: str
    target: str | None
    basis: str | None  # `found_at` or `copy`
    reason: str
    cited_by: int


class Exported(NamedTuple):
    dead: int
    with_target: int
    unmapped: int  # of those, the ones that nginx cannot be given


def export_redirects(census: Census, options: ExportOptions) -> Exported:
    """`--to` names the CSV file, the map, or a folder for both."""
    to = Path(options.to)
    is_file = to.suffix.lower() in (".csv", *_MAP_ENDINGS)
    if not is_file and to.is_file():
        raise Refused(f"{to} is a file. Name a folder, or a file that ends in .csv, .map or .conf.")
    paths = [to] if is_file else [to / "redirects.csv", to / "redirects.map"]
    destinations = {path.suffix.lower(): destination_of(census, path, path.name) for path in paths}
    with open_published(census) as warehouse:
        [checks] = selected_tables(warehouse, options.model_copy(update={"table": ("rot_checks",)}))
        rows = list(records(warehouse, _CHECKED.replace("{rows}", checks.rows)))
    if not rows:
        raise Refused(f"None of these URLs has been checked yet. Run `{census.command('rot')}` first.")
    replay = census.options().replay
    redirects = [_redirect(row, replay) for row in rows if row["verdict"] == "dead"]
    text, unmapped = nginx_map(redirects, [row["url"] for row in rows if row["verdict"] == "alive"])
    for ending, path in destinations.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        if ending in _MAP_ENDINGS:
            write_text(path, text)
        else:
            _write_csv(path, redirects)
    with_target = sum(bool(each.target) for each in redirects)
    return Exported(len(redirects), with_target, unmapped if destinations.keys() != {".csv"} else 0)


def _redirect(row: Row, replay: str | None) -> Redirect:
    copy = row["memento_url"] or replay_url(replay, row["url"], row["copy_at"])
    basis = "found_at" if row["found_at"] else "copy" if copy else None
    return Redirect(row["url"], row["found_at"] or copy, basis, row["reason"], row["cited_by"])


def _write_csv(path: Path, redirects: list[Redirect]) -> None:
    with written_whole(path) as aside, aside.open("w", encoding="utf-8-sig", newline="") as file:
        file.write(",".join(Redirect._fields) + "\n")
        rows = (map(as_text_in_a_spreadsheet, each) for each in redirects)
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(rows)


def nginx_map(redirects: list[Redirect], living: list[str]) -> tuple[str, int]:
    """The map, and how many redirects are left out of it. A key has no scheme or port, so it must hide no page."""
    wanted = sorted((each for each in redirects if each.target), key=lambda each: each.basis != "found_at")
    in_use = {_key_of(url) for url in (*living, *(each.target or "" for each in wanted))}
    lines: dict[str, str] = {}
    unmapped = 0
    for each in wanted:
        key = _key_of(each.url)
        pattern, value = _pattern_for(key), _value_for(each.target or "")
        is_asked_for = each.url.startswith(("http://", "https://")) and "#" not in each.url
        if key in in_use or not is_asked_for or max(len(pattern), len(value)) > _WORD_BYTES:
            unmapped += 1
        else:
            lines.setdefault(key, f'    "{pattern}" "{value}";\n')
    entries = "".join(lines[key] for key in sorted(lines))
    dollar = f'geo ${_DOLLAR} {{ default "$"; }}\n' * (_DOLLAR in entries)  # nginx has no other way to write one
    return f'{_USE}{dollar}map $host$request_uri $webcensus_redirect {{\n    default "";\n{entries}}}\n', unmapped


def _key_of(url: str) -> str:
    return host_of(url) + path_of(url)


def _pattern_for(key: str) -> str:
    return "~^" + _PLAIN.sub(lambda mark: "".join(f"\\x{byte:02x}" for byte in mark[0].encode()), key) + "$"


def _value_for(url: str) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", url).replace("$", f"${{{_DOLLAR}}}")
