"""Walls, portals and a lying resolver, at random moments of a refresh of the model web."""

import shutil
from dataclasses import replace

import pytest

from tests.support.commands import query, webcensus
from tests.support.walls import Disturbance, seeds, standing, walled_web
from webcensus.demo.world import World

TABLES = (
    "select url, title, text, depth, is_counted from pages",
    "select source_url, target_url from links",
    "select url, verdict from urls where is_content",
    "select site, status, pages, is_complete from sites",
    "select host, status from hosts",
    "select name, round(value, 9) from statistics",
)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """A crawled model web that has aged since, and what an undisturbed refresh finds."""
    folder, world = tmp_path_factory.mktemp("walls"), World(seed=1, size=24)
    aged = replace(world, age=1)
    for each in (world, aged):
        each.sites[:] = [replace(site, size=min(site.size, 12)) for site in each.sites]
    with walled_web(world) as server:
        server.run(folder / "crawled", *world.seeds(), spider="census")
        server.model.world = aged
        server.run(shutil.copytree(folder / "crawled", folder / "calm"))
        yield server, folder, len(server.requests)


@pytest.mark.parametrize("seed", range(4))
def test_a_disturbed_refresh_changes_nothing_that_a_calm_one_would_not(model, tmp_path, seed):
    server, folder, requests = model
    world, before, calm = server.model.world, standing(folder / "crawled"), standing(folder / "calm")
    census = shutil.copytree(folder / "crawled", tmp_path / "census")
    disturbance = Disturbance.drawn(seed, world, requests)
    done = server.run(census, disturbance=disturbance)
    assert "They count as blocked" in done.stderr
    assert done.returncode == (3 if seed % 2 else 0), done.stderr
    assert not [each for each in server.requests if each[0] in world.site_by_host and world.is_disallowed(*each)]
    assert {url: now for url, now in standing(census).items() if now not in (before.get(url), calm.get(url))} == {}
    assert seeds(census) <= seeds(folder / "calm")
    assert server.run(census).returncode == 0
    assert standing(census) == calm
    died = [site for site in world.sites if site.down_at == 1]
    assert {calm[site.url_of(0)][0] for site in died} == {"dead"}
    if seed == 1:
        for each in (census, folder / "calm"):
            webcensus("build", "--census", each)
        assert [set(query(census, sql)) ^ set(query(folder / "calm", sql)) for sql in TABLES] == [set()] * len(TABLES)
        gone = "select url from revisits where change = 'gone'"
        assert set(query(census, gone)) <= set(query(folder / "calm", gone))
        assert {site.name for site in died} <= {
            site for (site,) in query(census, "select site from sites where status = 'dead'")
        }
