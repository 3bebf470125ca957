"""Rot checks, as the report and the terminal show them."""

from collections.abc import Iterator
from dataclasses import dataclass

import duckdb

from webcensus.formatting import NOT_OBSERVED, counted, figure
from webcensus.report_parts import Column, Report, RowList, Section
from webcensus.store.sql import Row, records
from webcensus.web.outcome_words import REASONS

_MOST_PANELS = 6
_TITLES = {"census": "Pages of the census", "links": "Links that leave the census"}
_REASONS = REASONS | {
    "not_found": "status 404 or 410",
    "sent_home": "redirects to the home page",
    "parked": "parked domain",
    "refused_us": "refuses the crawler",
    "unconfirmed": "failed only once",
    "no_network": "our own network may have failed",
    "needs_scripts": "needs scripts",
}
_WITHHELD = {
    "nothing_died": "withheld, as nothing has died",
    "everything_died": "withheld, as everything has died",
    "too_few": "withheld, as too few URLs have died or lived",
}


@dataclass(frozen=True)
class Round:
    title: str
    total: Row
    years: list[Row]
    history: list[Row]  # every round of its panel
    curve: list[Row]
    half_lives: list[Row]
    dead: list[Row]
    archives: list[Row]

    @property
    def method(self) -> str:
        """For the methods paragraph."""
        total, began = self.total, self.total["started_at"]
        drawn = "drawn at random where a year had too many" if self.years[0]["year"] else "taken whole"
        title = self.title if self.title.startswith("URLs") else self.title[0].lower() + self.title[1:]
        return (
            f"On {began.day} {began:%B %Y} (UTC), {counted(total['checks'], 'URL')} "
            f"({title}, {drawn}) were checked by GET, obeying robots.txt. One counts "
            "as dead if it twice gave 404 or 410, no such host, a refused connection or a redirect loop while other "
            "servers answered, or if it gave a soft 404, a parked domain or a redirect to the home page; "
            f"{figure(total['blocked'])} blocked and {figure(total['unknown'])} unknown are left out of the rates."
        )


def latest_rounds(warehouse: duckdb.DuckDBPyConnection, *, with_offline: bool = False) -> Iterator[Round]:
    """The last round of each panel, the newest first."""

    def rows(query: str, *parameters: object) -> list[Row]:
        return list(records(warehouse, query, *parameters))

    totals = rows(
        "from rot_rounds where ? or not is_offline qualify round = max(round) over (partition by panel)"
        f" order by started_at desc limit {_MOST_PANELS}",
        with_offline,
    )
    for total in totals:
        panel, this_round = total["panel"], "where panel = $1 and round = $2"
        key = (panel, total["round"])
        yield Round(
            _TITLES.get(panel, f"URLs in {panel}" if total["source"] == "list" else panel.capitalize()),
            total,
            rows(f"from rot_by_year {this_round} order by year", *key),
            rows("from rot_rounds where panel = $1 and (round = $2 or not is_offline) order by round", *key),
            rows("from rot_survival where panel = ? and kind != 'all' order by kind, age_years", panel),
            rows("from rot_half_lives where panel = ? order by kind", panel),
            rows(
                f"from rot_checks {this_round} and verdict = 'dead'"
                " qualify row_number() over (partition by url order by year desc) = 1"
                " order by cited_by desc, url limit 20",
                *key,
            ),
            rows(
                "select archive, count(*) as asked, count_if(copies > 0) as held, count(*) - count(copies) as failed"
                f" from mementos {this_round} group by archive order by archive",
                *key,
            ),
        )


def with_interval(row: Row, name: str) -> str:
    share, low, high = (row[f"{name}_{end}"] for end in ("share", "low", "high"))
    return NOT_OBSERVED if share is None else f"{figure(share, 'share')} ({100 * low:.1f} to {100 * high:.1f})"


def half_life_words(row: Row) -> str:
    if row["withheld"]:
        return _WITHHELD[str(row["withheld"])]
    unit, scale = ("years", 1) if row["years"] >= 0.5 else ("days", 365.25)
    years, low, high = (row[name] and f"{row[name] * scale:,.1f}" for name in ("years", "low", "high"))
    interval = f"{low} to {high}" if high else f"at least {low}"
    assumption = "" if row["basis"] == "observed" else ", if URLs die at one rate at every age"
    return f"{years} {unit} (95%: {interval}){assumption}"


_CHECKED = RowList(
    "checked",
    "Old URLs that were checked",
    "rot",
    "rot_checks",
    """
    select url, verdict, reason, year, cited_by, example_source_url, found_at, memento_url, panel, round
    from rot_checks semi join (from rot_rounds where not is_offline) using (panel, round)
    """,
    "cited_by desc nulls last, url, panel, round desc, year",
    [
        Column("URL", "url", "url"),
        Column("Verdict", "verdict"),
        Column("Why", "reason", names=_REASONS),
        Column("Seen in", "year", "code"),
        Column("Linked from", "cited_by", "count"),
        Column("Such as", "example_source_url", "url"),
        Column("Content now at", "found_at", "url"),
        Column("Nearest copy", "memento_url", "url"),
    ],
    choices=["verdict", "reason"],
)

REPORT = Report(
    sections=[
        Section(
            "rot",
            "rot",
            "What is left of it?",
            "rot.html",
            {"rot_rounds": lambda warehouse: list(latest_rounds(warehouse))},
        )
    ],
    lists=[_CHECKED],
    styles=["rot.css"],
    names={
        "with_interval": with_interval,
        "half_life_words": half_life_words,
        "dead_url_columns": [column for column in _CHECKED.columns if column.name not in ("verdict", "year")],
    },
)
