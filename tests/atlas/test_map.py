import re

import duckdb
import pyarrow.csv
from jinja2 import Template

from tests.support.commands import ROOT, query
from webcensus.atlas.tables import site_subjects
from webcensus.demo.world import World

WITH_WORDS = [site for site in World(has_habits=True).sites if site.habit != "scripts"]


def test_every_site_has_a_place_of_its_own_and_linked_sites_stand_closer(model_census):
    assert query(model_census, "select site from sites except select site from site_positions") == []
    [(overlaps, linked, unlinked)] = query(
        model_census,
        """
        select count_if(apart < reach), avg(apart) filter (links > 0), avg(apart) filter (links is null)
        from (
            select sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2) as apart, a.radius + b.radius as reach, links
            from site_positions as a inner join site_positions as b on a.site != b.site
            left join site_links on source_site = a.site and target_site = b.site
        )
        """,
    )
    assert overlaps == 0
    assert linked < 0.8 * unlinked


def test_subjects_are_those_that_the_model_web_was_written_about(model_census):
    names = {"astronomy": "science", "cooking": "food", "software": "computing"}
    truth = {site.name: names.get(site.subject, site.subject) for site in WITH_WORDS}
    found = query(model_census, "select site, subject, subject_basis from sites where pages > 0 and is_complete")
    assert found == [(site, truth[site], "words") for site, *_ in found]
    assert re.search(rf"{len(found)} right, 0 wrong, 1 unsure", (model_census.parent / "demo.txt").read_text())


def test_the_model_webs_links_are_blind_to_subject_so_unread_sites_get_none(model_census):
    unread = "select distinct subject, subject_confidence, subject_basis from sites where pages is null"
    assert query(model_census, unread) == [(None, None, None)]


def taught(census, examples, threads):
    """The sample's own SQL and the model's Python, on a built census, as if `sites.csv` gave these examples."""
    session = duckdb.connect(config={"threads": threads})
    session.execute(
        f"attach '{census / 'census.duckdb'}' as census (read_only); create view pages as from census.pages"
    )
    session.execute(
        "create table int_site_nodes as select site, row_number() over (order by site) - 1 as id,"
        " out_sites is not null as is_read, map(?, ?)[site] as given_subjects from census.sites",
        [list(examples), [[name] for name in examples.values()]],
    )
    samples = session.sql(
        Template((ROOT / "warehouse/models/intermediate/atlas/int_site_samples.sql").read_text()).render(ref=str)
    )
    nodes = session.sql("from int_site_nodes order by id").to_arrow_table()
    edges = session.sql(
        "select a.id as source, b.id as target, links from census.site_links, int_site_nodes a, int_site_nodes b"
        " where source_site = a.site and target_site = b.site order by all"
    ).to_arrow_table()
    found = site_subjects(
        session, samples, nodes, edges, pyarrow.csv.read_csv(ROOT / "warehouse/seeds/subject_words.csv")
    )
    return {nodes["site"][row["id"]].as_py(): (row["name"], row["confidence"]) for row in found.to_pylist()}


def test_two_examples_each_teach_three_subjects_and_no_other_site_is_forced_into_them(model_census):
    read = {site for (site,) in query(model_census, "select site from sites where pages > 0")}
    truth, examples = {}, {}
    for subject in ("astronomy", "cooking", "software"):
        sites = [site.name for site in WITH_WORDS if site.subject == subject and site.name in read]
        truth |= dict.fromkeys(sites, f"Our {subject}")
        examples |= dict.fromkeys(sites[:2], f"Our {subject}")
    found = taught(model_census, examples, threads=1)
    assert {site: name for site, (name, _) in found.items()} == truth
    assert taught(model_census, examples, threads=4) == found
