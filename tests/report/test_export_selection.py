import csv
import shutil

import duckdb
import pytest

from tests.support.commands import query, webcensus


def export(census, to, *more, status=0):
    return webcensus("export", "--census", census, "--to", to, *more, status=status)


def column(path, name):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [row[name] for row in csv.DictReader(file)]


@pytest.mark.parametrize("site", ["tax OFFICE", "http://www.gov.example/tax/"])
def test_a_sites_export_holds_its_rows_alone(cases_census, tmp_path, site):
    export(cases_census, tmp_path, "--site", site)
    assert column(tmp_path / "pages.csv", "url") == ["http://www.gov.example/tax/"]
    assert column(tmp_path / "links.csv", "target_url") == ["http://www.gov.example/"]
    assert column(tmp_path / "sites.csv", "owner") == ["Treasury"]
    assert not (tmp_path / "statistics.csv").exists()


def test_tables_and_periods_are_chosen_by_name(cases_census, tmp_path):
    export(cases_census, tmp_path, "--table", "Revisits,fetches", "--period", "Round 2", "--site", "twin-one.example")
    assert {path.name for path in tmp_path.iterdir()} == {"revisits.csv", "fetches.csv"}
    assert set(column(tmp_path / "revisits.csv", "site")) == {"Twins"}
    assert {url.split("/")[2] for url in column(tmp_path / "fetches.csv", "url")} >= {"twin-two.example"}
    assert set(column(tmp_path / "fetches.csv", "period")) == {"round 2"}


def test_each_owner_gets_a_folder_and_no_row_is_lost(cases_census, tmp_path):
    export(cases_census, tmp_path, "--table", "broken_links", "--by", "OWNER")
    targets = {path.parent.name: column(path, "target_url") for path in tmp_path.glob("*/broken_links.csv")}
    assert set(targets) == {"Treasury", "@owner", "(none)"}
    assert (targets["Treasury"], targets["@owner"]) == ([], ["http://[<script>alert(1)</script>"])
    assert [(sum(map(len, targets.values())),)] == query(cases_census, "select count(*) from broken_links")


def test_owners_get_their_errors_first_and_what_could_mislead_them_is_named(cases_census, tmp_path):
    (tmp_path / "Former").mkdir()
    (tmp_path / "Former/findings.csv").write_text("their notes")
    said = export(cases_census, tmp_path, "--table", "findings", "--by", "owner").stdout
    severities = column(tmp_path / "(none)/findings.csv", "severity")
    assert len(set(severities)) > 1
    assert severities == sorted(severities, key=["error", "warning", "notice"].index)
    assert f"1 folder that this one did not renew: {tmp_path / 'Former'}." in said
    assert (tmp_path / "Former/findings.csv").read_text() == "their notes"
    assert query(cases_census, "select min(site) from sites where not is_complete")[0][0] in said


def test_hosts_of_one_site_may_have_different_owners_and_a_value_stays_a_name(cases_census, tmp_path):
    shutil.copy(cases_census / "census.json", tmp_path)
    with duckdb.connect(str(tmp_path / "census.duckdb")) as warehouse:
        warehouse.execute("""
            create table host_labels as from (values ('a', '../up'), ('b', 'IT'), ('c', 'it '), ('d', '..\\up'))
                as t(host, value), (select 'Owner' as label);
            create table site_labels (site text, label text, value text);
            create table hosts as select host, 'uni' as site, true as is_in_scope from host_labels;
        """)
    export(tmp_path, tmp_path / "out", "--table", "hosts", "--by", "owner")
    found = {path.parent.name: sorted(column(path, "host")) for path in tmp_path.rglob("*.csv")}
    assert found == {"_._up": ["a"], "_._up (2)": ["d"], "IT": ["b", "c"]}


def test_labels_are_columns_of_sites_and_hosts(cases_census):
    assert query(
        cases_census, "select agency, owner from sites where site in ('a.example', 'Tax office') order by 1"
    ) == [
        ("Archives", None),
        (None, "Treasury"),
    ]
    assert query(cases_census, "select owner from hosts where host = 'hostile.example'") == [("@owner",)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--table broken_link", "Try broken_links"),
        ("--site twinz", "Try Twins"),
        ("--period 1999", "Try round 1, round 2"),
        ("--by colour", "There is no label 'colour'"),
        ("--table statistics --site twins", "statistics have no site"),
    ],
)
def test_a_choice_that_matches_nothing_is_refused(cases_census, tmp_path, arguments, message):
    assert message in export(cases_census, tmp_path / "out", *arguments.split(), status=2).stderr
    assert not (tmp_path / "out").exists()
