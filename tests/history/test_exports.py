import networkx as nx
import pytest

from tests.support.archives import digest
from tests.support.commands import query, webcensus
from tests.support.decades import A


def export(census, *arguments, status=0):
    return webcensus("export", "--census", census, *arguments, status=status)


@pytest.fixture(scope="module")
def lines(decades, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ukwa")
    export(decades, "--format", "ukwa", "--to", folder)
    return lambda name: (folder / name).read_text().splitlines()


def test_host_links_count_each_linking_url_once_a_year_in_any_of_its_captures(lines):
    assert lines("host-links.tsv") == [
        "2008|a.example|a.example\t1",
        "2008|a.example|ads.example\t1",
        "2008|a.example|b.example\t3",
        "2008|a.example|c.example\t1",
    ]


def test_the_geo_index_has_each_distinct_postcode_of_each_capture(lines):
    assert lines("geo-index.tsv") == [f"20080401120000/{A}/\tIG8 8HD", f"20080901120000/{A}/\tIG8 8HD"]


def test_the_format_profile_has_the_served_type_and_two_from_the_content(lines, decades):
    profile = lines("format-profile.tsv")
    assert {
        "image/png\timage/gif\timage/gif; version=89a\t2008\t1",
        "-\timage/gif\timage/gif; version=89a\t2008\t1",
        "text/html\ttext/html\ttext/html; version=5\t2008\t2",
        "image/png\t-\t-\t2019\t1",
    } <= set(profile)
    total = sum(int(line.split("\t")[4]) for line in profile)
    assert [(total,)] == query(decades, "select count(*) from fetches where status = 200")


def test_crawled_urls_have_a_file_a_year_whatever_the_periods(lines):
    [entry] = [line.split(" ") for line in lines("crawled-urls/2013.cdx") if "/about" in line]
    assert " ".join(entry[1:]) == f"20130201120000 {A}/about text/html 301 {digest(b'')[5:]} {A}/ 0 2013.warc"


def test_the_pages_of_a_crawl_are_identified_when_they_are_exported(cases_census, tmp_path):
    export(cases_census, "--format", "ukwa", "--to", tmp_path)
    rows = [line.split("\t") for line in (tmp_path / "format-profile.tsv").read_text().splitlines()]
    identified = sum(int(count) for _, by_content, _, _, count in rows if by_content != "-")
    assert identified >= query(cases_census, "select count(*) from pages where bytes > 0")[0][0]


@pytest.mark.parametrize(
    ("options", "edges"),
    [
        (("--period", "2008-09"), {("a.example", "b.example", 2)}),
        (("--period", "2008-04", "--nodes", "hosts"), {("a.example", "b.example", 4), ("a.example", "ads.example", 1)}),
        (("--nodes", "hosts"), {("a.example", "b.example", 3), ("a.example", "ads.example", 1)}),
    ],
)
def test_gexf_may_be_of_one_period_and_of_hosts(decades, tmp_path, options, edges):
    export(decades, "--format", "gexf", "--to", tmp_path / "graph.gexf", *options)
    graph = nx.read_gexf(tmp_path / "graph.gexf")
    assert set(graph.edges(data="weight")) == edges
    assert graph.nodes["diary.example"]["suffix"] == "example"
    assert ("static.a.example" in graph) == (options == ("--nodes", "hosts"))


def test_gexf_refuses_a_period_that_is_not_there_or_two(decades, tmp_path):
    graph = ("--format", "gexf", "--to", tmp_path / "graph.gexf", "--period")
    assert "no period '2008'" in export(decades, *graph, "2008", status=2).stderr
    assert "one period" in export(decades, *graph, "2008-04", "--period", "2008-05", status=2).stderr
