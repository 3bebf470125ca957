"""The warehouse of two rounds on the model web, against the generator's own truth."""

import re
from collections import Counter
from dataclasses import replace

import networkx as nx
import pytest

from tests.support.commands import query
from webcensus.demo.survey import survey
from webcensus.demo.truth import change_of, site_links, statistics
from webcensus.demo.world import World

WORLD = World()
FIRST = survey(WORLD)
SECOND = survey(replace(WORLD, age=1), FIRST)
ROUNDS = [("round 1", FIRST), ("round 2", SECOND)]


def test_the_demo_prints_each_measure_beside_the_truth(model_census):
    printed = (model_census.parent / "demo.txt").read_text()
    assert re.search(rf"^Pages +{len(SECOND.pages):,} +{len(SECOND.pages):,}$", printed, re.M)
    assert re.search(r"(\d\d) of \1 measures equal the truth", printed)


@pytest.mark.parametrize(("period", "truth"), ROUNDS)
def test_every_statistic_equals_the_truth(model_census, period, truth):
    addresses = dict(
        query(model_census, "select distinct split_part(url, '/', 3), address from fetches where status > 0")
    )
    measured = dict(query(model_census, "select name, value from statistics_by_period where period = ?", period))
    assert measured == pytest.approx(statistics(truth, addresses.get))


@pytest.mark.parametrize(("period", "truth"), ROUNDS)
def test_links_between_sites_count_for_where_they_end(model_census, period, truth):
    rows = query(
        model_census, "select source_site, target_site, links from site_links_by_period where period = ?", period
    )
    assert {(source, target): links for source, target, links in rows} == site_links(truth)


def test_pages_and_links_are_the_generators(model_census):
    rows = query(model_census, "select url, bytes, title, text, words, images, links, is_html from pages")
    assert {url: tuple(rest) for url, *rest in rows} == {
        url: (len(p.body), " ".join(p.title) or None, " ".join(p.shown), p.words, p.images, len(p.anchors), p.is_html)
        for url, p in SECOND.pages.items()
    }
    assert Counter(query(model_census, "select source_url, target_url, anchor from links")) == Counter(
        (url, anchor.url, anchor.word) for url, page in SECOND.pages.items() for anchor in page.anchors
    )


def test_the_planted_changes_are_found(model_census):
    expected = {url: change_of(url, FIRST, SECOND) for url in FIRST.pages}
    assert dict(query(model_census, "select url, change from revisits")) == expected
    assert set(expected.values()) == {"gone", "changed", "unchanged", "unknown"}
    assert query(model_census, "select count(*) > 100 from revisits where outcome = 'not_modified'") == [(True,)]
    assert dict(query(model_census, "select site, change from site_changes where period = 'round 2'")) == {
        site.name: {1: "died", 0: "revived", None: "same"}[site.down_at] for site in WORLD.sites
    }


def test_sites_have_their_sector_and_country(model_census):
    assert set(query(model_census, "select site, sector, country from sites where is_in_scope")) == {
        (site.name, site.sector, site.country) for site in WORLD.sites
    }


def test_broken_links_are_those_whose_end_is_dead(model_census):
    assert Counter(query(model_census, "select source_url, target_url from broken_links")) == Counter(
        (url, anchor.url)
        for url, page in SECOND.pages.items()
        for anchor in page.anchors
        if SECOND.answers.get(SECOND.end_of(anchor.url)) in (404, "no name")
    )


def test_depth_is_the_fewest_clicks_from_a_seed(model_census):
    graph = nx.DiGraph([("start", seed) for seed in WORLD.seeds()])
    graph.add_edges_from((url, SECOND.end_of(a.url)) for url, page in SECOND.pages.items() for a in page.anchors)
    clicks = nx.single_source_shortest_path_length(graph, "start")
    assert dict(query(model_census, "select url, depth from pages")) == {
        url: clicks[url] - 1 if url in clicks else None for url in SECOND.pages
    }


def test_pagerank_and_the_core_agree_with_networkx(model_census):
    rows = query(model_census, "select site, pagerank, bowtie from sites")
    graph = nx.DiGraph(list(site_links(SECOND)))
    graph.add_nodes_from(site for site, _, _ in rows)
    assert {site: rank for site, rank, _ in rows} == pytest.approx(nx.pagerank(graph, tol=1e-14, max_iter=1000))
    assert {site for site, _, part in rows if part == "core"} == max(nx.strongly_connected_components(graph), key=len)


@pytest.mark.parametrize(
    ("table", "measure"),
    [
        ("page_sizes", lambda p: len(p.body)),
        ("page_images", lambda p: p.images),
        ("page_links", lambda p: len(p.anchors)),
    ],
)
def test_histograms_count_the_generators_pages(model_census, table, measure):
    values = list(map(measure, SECOND.pages.values()))
    for low, high, count, denominator in query(model_census, f"select low, high, count, denominator from {table}"):
        assert (count, denominator) == (sum(low <= v and (high is None or v <= high) for v in values), len(values))
