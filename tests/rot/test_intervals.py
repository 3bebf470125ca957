"""The macros behind `rot_by_year`, on checks that are written out here."""

import duckdb
import pytest
from jinja2 import Environment
from scipy.stats import binomtest

from tests.support.commands import ROOT


def counted(checks):
    """`checks` has a site and a verdict for each."""
    macros = Environment().from_string((ROOT / "warehouse/macros/rot.sql").read_text(), {"ref": str}).module
    with duckdb.connect() as connection:
        connection.execute(
            """
            create table rot_checks as
            select unnest(?) as site, unnest(?) as verdict, 1 as panel, 1.0 as age_years, '' as outcome, '' as drift,
                false as is_soft_404, '' as found_at, if(verdict = 'alive', true, null) as is_recognisable
            """,
            list(map(list, zip(*checks, strict=True))),
        )
        query = f"select {macros.rot_counts()} from ({macros.checks_by_site('panel')})"
        return connection.sql(query).to_arrow_table().to_pylist()[0]


def test_49_checks_on_three_sites_that_died_whole_say_next_to_nothing():
    row = counted([("a", "dead")] * 16 + [("b", "alive")] * 16 + [("c", "alive")] * 16 + [("c", "blocked")])
    # The shares of the sites are 1, 0 and 0, so their mean has the variance 1/9; t is 4.303 for two degrees of freedom.
    assert row["effective_checks"] == pytest.approx((2 / 9) / (1 / 9) * (1.96 / 4.303) ** 2, rel=1e-3)
    assert row["dead_low"] < 0.05 < 0.9 < row["dead_high"]
    assert (row["lost_low"], row["lost_high"]) == pytest.approx((row["dead_low"], row["dead_high"]))


@pytest.mark.parametrize(
    ("checks", "dead", "trials"),
    [
        ([(site, "dead") for site in "abc"] * 16, 3, 3),
        ([("a", "dead")] * 16 + [("a", "alive")] * 33, 16, 49),
        ([(site, verdict) for site in "abc" for verdict in ("dead", "alive")] * 8, 24, 48),
    ],
    ids=["one fate for all", "one site", "sites that do not differ"],
)
def test_the_interval_is_wilsons_for_so_many_trials(checks, dead, trials):
    row = counted(checks)
    assert (row["dead_low"], row["dead_high"]) == pytest.approx(binomtest(dead, trials).proportion_ci(method="wilson"))


def test_checks_that_all_failed_give_no_interval():
    row = counted([("a", "blocked"), ("b", "unknown")])
    assert [row[f"{name}_{end}"] for name in ("dead", "lost") for end in ("share", "low", "high")] == [None] * 6
