import re

from tests.support.commands import query
from webcensus.modelweb.world import World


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
    truth = {site.name: names.get(site.subject, site.subject) for site in World().sites}
    found = query(model_census, "select site, subject, subject_basis from sites where pages > 0")
    assert found == [(site, truth[site], "words") for site, *_ in found]
    assert re.search(rf"{len(found)} right, 0 wrong, 0 unsure", (model_census.parent / "demo.txt").read_text())


def test_the_model_webs_links_are_blind_to_subject_so_unread_sites_get_none(model_census):
    unread = "select distinct subject, subject_confidence, subject_basis from sites where pages is null"
    assert query(model_census, unread) == [(None, None, None)]
