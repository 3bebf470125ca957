"""From the warehouse's small tables to the estimators, and back to rows."""

import json
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from webcensus.estimate.addresses.estimates import AddressSample, KnownSite, SampledSite, address_estimates
from webcensus.estimate.lists.estimates import list_estimates
from webcensus.estimate.lists.overlaps import LEVELS, Groups, Listed, Overlaps
from webcensus.estimate.pages.tables import sample_estimates
from webcensus.estimate.walks.tables import walk_estimates
from webcensus.store.sql import Row

_COLUMNS = pa.schema(
    dict.fromkeys(("run_id", "method", "quantity", "subject", "standing", "caveat"), pa.string())
    | dict.fromkeys(("estimate", "low", "high", "observed", "sample_size"), pa.float64())
    | {"position": pa.int32()}
)


def estimates(
    runs: pa.Table,
    overlaps: pa.Table,
    addresses: pa.Table,
    sites: pa.Table,
    steps: pa.Table,
    page_samples: tuple[pa.Table, pa.Table, pa.Table],
) -> pa.Table:
    rows: list[Row] = []
    for run in runs.to_pylist():
        is_its, options = pc.field("run_id") == run["run_id"], json.loads(run["options"])
        is_finished, found = run["ending"] == "finished", []
        if run["kind"] == "estimate" and is_finished:
            found = list_estimates(_overlaps(options, overlaps.filter(is_its)), options["unit"] + "s")
        elif run["kind"] == "sample-ips":
            counts, hosted = addresses.filter(is_its).to_pylist(), sites.filter(is_its).to_pylist()
            found = address_estimates(_address_sample(options, counts[0] if counts else {}, hosted, is_finished))
        elif run["kind"] == "walk":
            found = walk_estimates(steps.filter(is_its))
        elif run["kind"] == "sample-pages":
            pages, third_parties, missed = (table.filter(is_its) for table in page_samples)
            found = sample_estimates(options["frame"], pages, third_parties, len(missed))
        for position, each in enumerate(found, 1):
            figures = each.interval._asdict() if each.interval else {"low": each.floor}
            words = {"standing": each.standing.value, "caveat": each.caveat or None}
            rows.append(vars(each) | figures | words | {"run_id": run["run_id"], "position": position})
    return pa.Table.from_pylist(rows, _COLUMNS)


def _overlaps(options: Row, table: pa.Table) -> Overlaps:
    lists = [Listed(each["name"], each["is_uniform"], frozenset(each["origins"])) for each in options["lists"]]
    cells, sizes = np.zeros(1 << len(lists)), np.zeros((1 << len(lists), 3))
    for row in table.filter(pc.field("level") == "all").to_pylist():
        cells[row["pattern"]] = row["items"]
        sizes[row["pattern"]] = row["sized_items"], row["bytes"], row["squared_bytes"]
    levels = {level: _groups(table.filter(pc.field("level") == level)) for level in LEVELS}
    return Overlaps(lists, cells, sizes, levels)


def _groups(table: pa.Table) -> Groups:
    names, groups = np.unique(table["name"].to_numpy(), return_inverse=True)
    return Groups(list(names), groups, table["pattern"].to_numpy(), table["items"].to_numpy())


def _address_sample(options: Row, counts: Row, hosted: list[Row], is_finished: bool) -> AddressSample:
    resolved = [row for row in hosted if row["role"] != "sampled"]
    sampled = [
        SampledSite(row["address"], row["pages"], row["is_capped"]) for row in hosted if row["role"] == "sampled"
    ]
    pages: Counter[str] = Counter()
    for row in resolved:
        pages[row["site"]] += row["pages"] * (row["role"] == "counted")
    capped = {row["site"] for row in resolved if row["is_capped"]}
    return AddressSample(
        frame=options["frame"],
        drawn=counts.get("drawn", 0),
        found=counts,
        given_factor=options["sites_per_address"],
        resolved_sites=len(pages),
        resolved_addresses=len({row["address"] for row in resolved}),
        sites=sampled if options["pages_per_site"] else None,
        known_sites=[KnownSite(count, site in capped) for site, count in pages.items() if count],
        is_finished=is_finished,
    )
