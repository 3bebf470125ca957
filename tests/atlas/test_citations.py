from itertools import combinations

import duckdb
import pyarrow as pa
import pytest

from webcensus.atlas.tables import site_subjects

COMPUTING, FOOD = range(30), range(30, 36)
CITED = 36


def subject_of_a_site_cited_by(citers, links=1):
    """Each subject's sites link among themselves, so links earn trust."""
    pairs = [*combinations(COMPUTING, 2), *combinations(FOOD, 2)]
    # Each site also cites a few that no other does.
    pairs += [(site, CITED + 1 + 3 * site + n) for site in range(CITED) for n in range(3)]
    edges = [{"source": source, "target": target, "links": 1} for source, target in pairs]
    edges += [{"source": citer, "target": CITED, "links": links} for citer in citers]
    given = [["computing"]] * len(COMPUTING) + [["food"]] * len(FOOD) + [None] * (1 + 3 * CITED)
    nodes = pa.table({"given_subjects": given, "is_read": [bool(subjects) for subjects in given]})
    with duckdb.connect() as session:
        samples = session.sql("select 0 as id, '' as site, true as is_front, '' as title, '' as excerpt limit 0")
        words = pa.table({"subject": ["law"], "words": ["court"]})
        found = site_subjects(session, samples, nodes, pa.Table.from_pylist(edges), words)
    return {row["id"]: row["name"] for row in found.to_pylist()}.get(CITED)


@pytest.mark.parametrize(
    ("citers", "subject"),
    [
        (COMPUTING[:5], None),  # five sites in six are about computing, so chance gives this two times in five
        ([*COMPUTING, *FOOD], None),
        ([*COMPUTING[:10], *FOOD[:2]], None),
        (COMPUTING, "computing"),  # (5/6) ** 30 is 0.4%
        (FOOD[:3], "food"),  # (1/6) ** 3 is 0.5%
    ],
)
def test_a_cited_site_gets_a_subject_only_if_chance_does_not_explain_who_cites_it(citers, subject):
    assert subject_of_a_site_cited_by(citers) == subject


@pytest.mark.parametrize("citer", [COMPUTING[0], FOOD[0]])
def test_a_link_in_one_sites_footer_is_no_evidence(citer):
    assert subject_of_a_site_cited_by([citer], links=5000) is None
