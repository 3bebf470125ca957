"""The warehouse of two rounds on the model web, against the generator's own truth."""

import re
from collections import Counter
from dataclasses import replace

import networkx as nx
import pytest

from tests.support.commands import query
from webcensus.demo.fields import page_fields
from webcensus.demo.survey import survey
from webcensus.demo.truth import endless_sites, incomplete_sites, page_changes, site_links, statistics
from webcensus.demo.world import World

WORLD = World(has_habits=True)
FIRST = survey(WORLD)
SECOND = survey(replace(WORLD, age=1), FIRST)
ROUNDS = [("round 1", FIRST), ("round 2", SECOND)]
ENDLESS = sorted(endless_sites(SECOND))
# How much of a trap's filling a crawl holds is its own affair.
FINITE = {url: page for url, page in SECOND.pages.items() if page.uncounted != "trap"}
FILLING = "select url from pages where uncounted_reason = 'trap'"


def test_the_demo_prints_each_measure_beside_the_truth(model_census):
    printed = (model_census.parent / "demo.txt").read_text()
    for label, true in (
        ("Pages", len(SECOND.counted)),
        ("Page URLs, outside the sites with traps", sum(SECOND.site_of(url) not in ENDLESS for url in SECOND.pages)),
        ("Sites on which a trap was cut", 2),
        ("Requests for the 12 actions", 0),
        ("Requests for the 6 nofollow links", 0),
        ("Incomplete sites", 1),
    ):
        assert re.search(rf"^{label} +{true:,} +{true:,}$", printed, re.M), label
    assert re.search(r"(\d\d) of \1 measures equal the truth", printed)


@pytest.mark.parametrize(("period", "truth"), ROUNDS)
def test_every_statistic_equals_the_truth(model_census, period, truth):
    addresses = dict(
        query(model_census, "select distinct split_part(url, '/', 3), address from fetches where status > 0")
    )
    measured = dict(query(model_census, "select name, value from statistics_by_period where period = ?", period))
    expected = statistics(truth, addresses.get)
    assert {name: measured[name] for name in expected} == pytest.approx(expected)
    assert len(measured) - len(expected) == (7 if endless_sites(truth) else 0)


def test_each_page_counts_or_not_as_its_owner_would_have_it(model_census):
    found = dict(query(model_census, f"select url, uncounted_reason from pages where url not in ({FILLING})"))
    assert found == {url: SECOND.uncounted_reason(url) for url in FINITE}
    assert set(found.values()) == {None, "copy", "utility", "soft_404"}
    assert dict(query(model_census, "select site, pages from sites where pages > 0")) == Counter(
        map(SECOND.site_of, SECOND.counted)
    )


def test_the_traps_are_cut_soon_and_only_the_site_that_needs_scripts_is_incomplete(model_census):
    assert query(model_census, "select distinct site from traps order by site") == [(site,) for site in ENDLESS]
    hosts = [site.home_host for site in WORLD.sites if site.habit]
    [(requests,)] = query(
        model_census, "select count(status) from fetches where list_contains(?, split_part(url, '/', 3))", hosts
    )
    assert 200 < requests < 800
    incomplete = query(model_census, "select site from sites where not is_complete")
    assert {site for (site,) in incomplete} == incomplete_sites(SECOND)


@pytest.mark.parametrize(("period", "truth"), ROUNDS)
def test_links_between_sites_count_for_where_they_end(model_census, period, truth):
    rows = query(
        model_census, "select source_site, target_site, links from site_links_by_period where period = ?", period
    )
    assert {(source, target): links for source, target, links in rows} == site_links(truth)


def test_pages_and_links_are_the_generators(model_census):
    rows = query(model_census, "select url, bytes, title, text, words, images, links, is_html from pages")
    assert {url: tuple(rest) for url, *rest in rows if url in FINITE} == {
        url: (len(p.body), " ".join(p.title) or None, " ".join(p.shown), p.words, p.images, len(p.anchors), p.is_html)
        for url, p in FINITE.items()
    }
    links = query(model_census, f"select source_url, target_url, anchor from links where source_url not in ({FILLING})")
    assert Counter(links) == Counter(
        (url, anchor.url, anchor.word) for url, page in FINITE.items() for anchor in page.anchors
    ) + Counter((url, link, pdf.sheets[0]) for url, pdf in SECOND.documents.items() for link in pdf.links)


def test_documents_are_the_generators(model_census):
    rows = query(model_census, "select url, state, bytes, served_as, title, page_count, is_tagged from documents")
    assert {url: tuple(rest) for url, *rest in rows} == {
        url: (p.state, len(p.body), p.media_type, p.title, *((len(p.sheets), p.is_tagged) if p.sheets else (None,) * 2))
        for url, p in SECOND.documents.items()
    }
    states = Counter(pdf.state for pdf in SECOND.documents.values())
    assert (len(states), dict(query(model_census, "select state, count from document_states"))) == (3, states)


@pytest.mark.parametrize(("period", "truth"), ROUNDS)
def test_fields_are_answered_for_every_page_and_period(model_census, period, truth):
    true, pages = page_fields(truth.counted), Counter(map(truth.site_of, truth.counted))
    found = "select url, field, value from page_fields_by_period where is_counted and period = ?"
    assert sorted(query(model_census, found, period)) == sorted(true)
    counts = Counter((truth.site_of(url), field) for url, field, _ in true)
    shares = "select site, field, count, denominator, unanswered from fields_by_period where period = ?"
    assert sorted(query(model_census, shares, period)) == sorted(
        (site, field, counts[site, field], pages[site], 0) for site in pages for field in {field for _, field in counts}
    )


def test_the_planted_changes_are_found(model_census):
    expected = page_changes(FIRST, SECOND)
    assert set(expected.values()) == {"gone", "changed", "relinked", "unchanged", "unknown", "new"}
    rows = query(model_census, "select url, change, is_content_changed from revisits")
    found = {url: "unchanged" if is_edited is False else change for url, change, is_edited in rows}
    assert found == {url: found[url] if change == "relinked" else change for url, change in expected.items()}
    assert dict(query(model_census, "select change, count from page_changes_by_period")) == Counter(found.values())
    only_around_the_text = {url for url, change in expected.items() if change == "relinked"} | {
        url for url, page in FIRST.counted.items() if page.aside
    }
    assert {url for url, change, _ in rows if change == "changed"} == only_around_the_text | {
        url for url, change in expected.items() if change == "changed"
    }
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
        if SECOND.is_dead(SECOND.end_of(anchor.url))
    ) + Counter((url, link) for url, pdf in SECOND.documents.items() for link in pdf.links if SECOND.is_dead(link))


def test_depth_is_the_fewest_clicks_from_a_seed(model_census):
    graph = nx.DiGraph([("start", seed) for seed in WORLD.seeds()])
    graph.add_edges_from((url, SECOND.end_of(a.url)) for url, page in SECOND.pages.items() for a in page.anchors)
    graph.add_edges_from(SECOND.originals.items(), weight=0)
    clicks = nx.single_source_dijkstra_path_length(graph, "start")
    assert dict(query(model_census, f"select url, depth from pages where url not in ({FILLING})")) == {
        url: clicks[url] - 1 if url in clicks else None for url in FINITE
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
    values = list(map(measure, SECOND.counted.values()))
    for low, high, count, denominator in query(model_census, f"select low, high, count, denominator from {table}"):
        assert (count, denominator) == (sum(low <= v and (high is None or v <= high) for v in values), len(values))
