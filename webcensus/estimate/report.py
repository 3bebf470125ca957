"""The published estimates, run by run and in words, for the report and the terminal."""

import json
from dataclasses import dataclass
from functools import partial

import duckdb

from webcensus.estimate.rows import WEIGHED_KINDS
from webcensus.formatting import counted, figure
from webcensus.report_parts import Report, Section
from webcensus.store.sql import Row, records

SHOWN_RUNS = 6
_NAMED = 3
_OF_SIZE = ("estimate", "sample-ips", "walk")

_METHODS = {"chapman": "Chapman", "lycos": "Lycos's ratio", "chao": "Chao", "loglinear": "log-linear"}
# The plural noun, and the unit that it is shown in.
_QUANTITIES = {
    "urls": ("URLs", "count"),
    "bytes": ("bytes", "bytes"),
    "addresses": ("addresses that answer 200", "count"),
    "default_servers": ("servers with a default page", "count"),
    "closed_servers": ("servers closed by robots.txt", "count"),
    "other_addresses": ("addresses with another answer", "count"),
    "outage_addresses": ("addresses missed in an outage", "count"),
    "mean_bytes": ("bytes a page", "count"),
    "mean_links": ("links a page", "mean"),
    "share": ("share", "share"),
    "domain_share": ("share", "share"),
    "median_weight": ("median weight", "bytes"),
    "mean_weight": ("mean weight", "bytes"),
    **{f"mean_{kind}_bytes": (f"mean {kind.replace('html', 'HTML')} weight", "bytes") for kind in WEIGHED_KINDS},
    "pages_with_third_parties": ("pages with a third party", "share"),
    "mean_third_parties": ("third parties a page", "mean"),
    "third_party_share": ("share", "share"),
    "pages_with_scripted_words": ("pages with words that scripts add", "share"),
    "mean_scripted_words": ("words that scripts add, a page", "mean"),
    "pages_with_scripted_links": ("pages with links that scripts add", "share"),
    "mean_scripted_links": ("links that scripts add, a page", "mean"),
    "missed_pages": ("pages that only scripts link to", "count"),
}


@dataclass(frozen=True)
class EstimatedRun:
    kind: str
    title: str
    method: str  # a sentence on how it was done
    estimates: list[Row]  # the one to go by first
    details: list[Row]
    lists: list[Row]

    @property
    def answer(self) -> str:
        first = self.estimates[0]
        low, high, seen = (figure(first[name], first["unit"]) for name in ("low", "high", "observed"))
        if first["standing"] == "withheld":
            return (
                f"No estimate of the {first['noun']} can be given"
                + f"; {seen} were seen" * bool(first["observed"])
                + "."
            )
        if self.kind == "sample-pages":
            return self._answer_on_pages
        if first["estimate"] is None:
            return f"At least {low} {first['noun']}; {seen} were seen."
        about = f"{figure(first['estimate'], first['unit'])} {first['noun']} (95% interval {low} to {high})"
        return f"About {about}{', and likely more' * (first['standing'] == 'lower_bound')}; {seen} were seen."

    @property
    def _answer_on_pages(self) -> str:
        rows = {row["quantity"]: row for row in self.estimates}
        weight, words, links = (
            _with_interval(rows[name])
            for name in ("median_weight", "pages_with_scripted_words", "pages_with_scripted_links")
        )
        return (
            f"In a browser the median page weighs {weight}. "
            f"Scripts add words to {words} of the pages, and links to {links}."
        )

    @property
    def caveats(self) -> list[tuple[str, str]]:
        """Each caveat once, after the rows that it is about."""
        labels: dict[str, list[str]] = {}
        for row in self.estimates:
            is_empty_part = row["quantity"].endswith(("_servers", "_addresses")) and not row["observed"]
            if row["caveat"] and not is_empty_part:
                labels.setdefault(row["caveat"], []).append(row["label"])
        return [("; ".join(names), caveat) for caveat, names in labels.items()]

    def details_of(self, *, method: str | None = None, quantities: tuple[str, ...] = ()) -> list[Row]:
        return [row for row in self.details if row["method"] == method or row["quantity"] in quantities]

    @property
    def checks(self) -> list[Row]:
        """A ratio is judged against 1.02, so it needs its third decimal."""
        return [
            row
            | {
                "value": f"{row['observed']:.3f}"
                if row["observed"] and row["quantity"] == "ratio"
                else figure(row["observed"], row["unit"])
            }
            for row in self.details_of(quantities=("ratio", "share"))
        ]


def estimated_runs(
    warehouse: duckdb.DuckDBPyConnection, most: int = SHOWN_RUNS, kinds: tuple[str, ...] = (*_OF_SIZE, "sample-pages")
) -> list[EstimatedRun]:
    """The latest first."""
    query = "from runs where run_id in (select run_id from estimates) and kind in ? order by started_at desc limit ?"
    return [_run(warehouse, run) for run in list(records(warehouse, query, list(kinds), most))]


def _run(warehouse: duckdb.DuckDBPyConnection, run: Row) -> EstimatedRun:
    estimates, details, lists = (
        list(records(warehouse, f"from {table} where run_id = ? order by {order}", run["run_id"]))
        for table, order in (
            ("estimates", "position"),
            ("estimate_details", "position"),
            ("estimate_lists", "list_number"),
        )
    )
    if run["kind"] == "sample-pages":  # less the kinds of resource that no page had
        estimates = [row for row in estimates if row["estimate"] or not row["quantity"].endswith("_bytes")]
    describe = {"estimate": _comparison, "sample-ips": _address_sample, "walk": _walk, "sample-pages": _page_sample}
    title, method = describe[run["kind"]](json.loads(run["options"]))
    method = f"On {run['started_at'].day} {run['started_at']:%B %Y} (UTC), webcensus {run['version']} {method}"
    method += " The run was cut short." * (run["ending"] != "finished")
    return EstimatedRun(run["kind"], title, method, list(map(_worded, estimates)), list(map(_worded, details)), lists)


def _worded(row: Row) -> Row:
    noun, unit = _QUANTITIES.get(row["quantity"], (row["quantity"].replace("_", " "), "count"))
    label = noun[0].upper() + noun[1:] + (f", {_METHODS[row['method']]}" if row["method"] in _METHODS else "")
    low, high = figure(row["low"], unit), figure(row["high"], unit)
    interval = low if row["low"] is None else f"at least {low}" if row["high"] is None else f"{low} to {high}"
    # Addresses, servers and sites are drawn to one scale; any other quantity to its own.
    scale = "servers" if row["method"] == "ip_sample" and row["quantity"] != "pages" else row["quantity"]
    if row["method"] == "page_sample" and unit != "mean":
        scale = unit
    return row | {
        "noun": noun,
        "unit": unit,
        "label": row.get("subject") or label,
        "interval": interval,
        "scale": scale,
    }


def _with_interval(row: Row) -> str:
    more = ", or more" * (row["standing"] == "lower_bound")
    reach = f" (95% interval {row['interval']}{more})" if row["low"] < row["high"] else more
    return figure(row["estimate"], row["unit"]) + reach


def _comparison(options: Row) -> tuple[str, str]:
    names = [each["name"] for each in options["lists"]]
    within = f", within {_named(options['within'])}" if options["within"] else ""
    lycos = ", under the Lycos definition of the web" if options["lycos"] else ""
    unit = options["unit"].replace("url", "URL")
    return f"By the overlap of {len(names)} lists", f"compared {_named(names)} by {unit}{within}{lycos}."


def _address_sample(options: Row) -> tuple[str, str]:
    excluded = f" ({options['excluded']:,} more were excluded)" if options["excluded"] else ""
    pages = options["pages_per_site"]
    return (
        "By sampling addresses",
        f"drew {options['size']:,} of {options['frame']:,} addresses in {_named(options['ranges'])}{excluded} with "
        f"random seed {options['random_seed']}, and asked port {_named(list(map(str, options['ports'])))}."
        + (f" It read up to {counted(pages, 'page')} of each site found." if pages else ""),
    )


def _walk(options: Row) -> tuple[str, str]:
    index = f"an index of {counted(options['indexed_pages'], 'page')}" if options["indexed_pages"] else "no index"
    return (
        "By random walks",
        f"took {options['walks']} walks from {_named(options['seeds'])}, of {counted(options['steps'], 'step')} in "
        f"all, with {index} and random seed {options['random_seed']}."
        + (f" The base set was {options['base']}." if options["base"] else ""),
    )


def _page_sample(options: Row) -> tuple[str, str]:
    return (
        "By a sample of pages",
        f"drew {options['size']:,} of {counted(options['frame'], 'page')} with random seed {options['random_seed']}, "
        "and opened each in Chromium, in a window of 1280 by 720 pixels, without scrolling or giving consent.",
    )


def _named(names: list[str]) -> str:
    *first, last = [*names[:_NAMED], f"{len(names) - _NAMED:,} more"] if names[_NAMED + 1 :] else names
    return f"{', '.join(first)} and {last}" if first else last


REPORT = Report(
    sections=[
        Section(
            "coverage",
            "estimates",
            "Estimates of other populations",
            "estimates.html",
            {"estimated_runs": partial(estimated_runs, kinds=_OF_SIZE)},
        )
    ],
    styles=["estimates.css"],
)
