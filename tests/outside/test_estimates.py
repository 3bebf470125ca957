"""Estimates on the federal lists, and address samples in networks of their own."""

import json
import re
import sys
from ipaddress import IPv4Address

import pytest

from tests.outside.planted_block import BLOCK, EXCLUDED, servers
from tests.support.commands import ROOT, WEBCENSUS, query, run, spider_command, webcensus
from tests.support.network import PARKED
from webcensus.estimate.addresses.exclusions import read_exclusions
from webcensus.estimate.addresses.frame import SPECIAL

FEDERAL = ("dap", "eotw", "hyperlink_domains", "omb_idea", "public_inventory", "usagov_clicks")


def test_the_federal_lists_differ_until_they_are_cut_to_one_population(shared, tmp_path):
    folder = shared / "data/lists"
    command = ["estimate", *(folder / f"{name}.csv" for name in FEDERAL), "--census", tmp_path]
    webcensus(*command, "--no-build", status=3)  # a few lines hold no host name
    printed = webcensus(*command, "--within", folder / "federal-domains.csv", status=3).stdout
    uncut, cut = query(tmp_path, "select standing, observed, caveat from estimates where position = 1 order by run_id")

    assert (uncut[0], round(uncut[1], -3)) == ("withheld", 31_000)
    spread = re.search(r"different populations.* from ([\d,]+) to ([\d,]+),", uncut[2]).groups()
    assert [int(total.replace(",", "")) for total in spread] == pytest.approx([12_700, 41_700], rel=0.005)

    def hosts(name):
        return {line.partition(",")[0].lower() for line in (folder / f"{name}.csv").read_text().splitlines()[1:]}

    domains, listed = hosts("federal-domains"), set().union(*map(hosts, FEDERAL))
    federal = {host.removeprefix("www.") for host in listed if ".".join(host.split(".")[-2:]) in domains}
    assert cut[:2] == ("lower_bound", pytest.approx(len(federal), rel=0.001))
    assert re.search(r"About [\d,]+ hosts \(95% interval [\d,]+ to [\d,]+\), and likely more", printed)
    assert "Estimates of size" in (tmp_path / "report/index.html").read_text()


def test_ianas_registry_reads_as_exclusions_that_are_all_left_out_anyway(shared):
    registry = read_exclusions(str(shared / "data/lists/iana-ipv4-special.csv"))
    assert (len(registry - SPECIAL), len(SPECIAL - registry)) == (0, 2**28)  # multicast has a registry of its own


def test_20_000_addresses_of_a_planted_block_hold_the_truth_and_no_other_is_tried(shared, tmp_path):
    planted = servers()
    lines = [f"{address} {name}\n" for server in planted for name in server.sites for address in server.addresses]
    (tmp_path / "hosts").write_text("".join(lines))
    script = [sys.executable, "-m", "tests.outside.planted_block", tmp_path]
    print(run([shared / "testweb/closed-net", tmp_path / "hosts", *script], cwd=ROOT).stdout)
    truth = {
        "addresses": sum(len(server.addresses) for server in planted),
        "servers": len(planted),
        "sites": sum(len(server.sites) or 1 for server in planted),
        "pages": sum(sum(server.sites.values()) or 1 for server in planted),
    }
    found = {name: ends for name, *ends in query(tmp_path / "census", "select quantity, low, high from estimates")}
    assert {
        name: (true, found[name]) for name, true in truth.items() if not found[name][0] <= true <= found[name][1]
    } == {}
    assert found["servers"][1] < truth["addresses"]

    drawn = {address for (address,) in query(tmp_path / "census", "select address from sampled_addresses")}
    tried = set(json.loads((tmp_path / "tried.json").read_text()))
    assert len(drawn) == 20_000
    assert drawn <= tried
    # One draw in twenty would miss by chance. What the draw met must be counted exactly in any.
    seen = dict(query(tmp_path / "census", "select quantity, observed from estimates"))
    lowest = [(min(server.addresses, key=IPv4Address), server.home) for server in planted]
    assert seen["addresses"] == sum(address in drawn for server in planted for address in server.addresses)
    assert seen["servers"] == sum(address in drawn for address, _ in lowest)
    assert seen["parked_servers"] == sum(address in drawn and home == PARKED for address, home in lowest)
    assert [each for each in map(IPv4Address, tried) if each not in BLOCK or each in EXCLUDED] == []


@pytest.mark.parametrize("is_scrapy", [False, True])
def test_public_addresses_wait_for_a_yes_under_either_command(shared, tmp_path, is_scrapy):
    census, options = tmp_path / "census", {"range": "9.0.0.0/24", "size": 5, "contact": "ann@a.example"}
    command = [
        *WEBCENSUS,
        "sample-ips",
        "--no-build",
        f"--census={census}",
        *(f"--{k}={v}" for k, v in options.items()),
    ]
    if is_scrapy:
        command = spider_command(census, spider="ipsample", seed=None, **options)
    command = ["unshare", "--net", *command]  # a network with no way out
    refusal = run(command, status=2, cwd=ROOT, input="y\n").stderr
    assert "Plan: draw 5 of the 256 addresses" in refusal
    assert not census.exists()
    if is_scrapy:
        assert "no route to any address" in run([*command, "-ayes=true"], status=1, cwd=ROOT).stderr
