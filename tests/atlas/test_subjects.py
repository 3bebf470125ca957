import networkx as nx
import numpy as np
import pytest

from tests.support.labelled import classed, tied
from webcensus.atlas.subjects.site_terms import SiteText

BEES = "Our hives swarm in May. The queen and her drones leave the apiary, and we harvest honey and wax."
MORE_BEES = "How to catch a swarm, mark the queen and move hives to a new apiary for honey."
KITES = "A delta kite needs a steady wind, a light spar and a long line. Bridle knots and tails."
MORE_KITES = "Which line and bridle suit a kite with a carbon spar in a strong wind?"
CLINIC = "The clinic's doctors and nurses see patients daily, and refer them to hospital for surgery."


def subjects(texts, given=None, ties=None):
    names = ("alpha.example", "bravo.test", "charlie.invalid", "delta.localhost", "echo.internal", "fox.home")
    found = classed([SiteText(name, "", text) for name, text in zip(names, texts, strict=False)], given or {}, ties)
    return {site: (subject.name, subject.basis) for site, subject in found.items()}


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        (CLINIC, "health"),
        ("RECIPES for bread and cakes: flour, butter, a hot oven", "food"),
        ("Welcome to our home page. It is under construction.", None),
        ("Football and hospitals", None),
        ("", None),
        ("Привет, это моя страница", None),
        (" ".join(f"{a}{b}{c}" for a in "bcdfg" for b in "jkqxz" for c in "jkqxzvw") + " golf", None),
    ],
)
def test_built_in_subjects_go_by_words_and_abstain_on_little_or_mixed_evidence(text, subject):
    assert subjects([text]) == ({0: (subject, "words")} if subject else {})


def test_the_users_subjects_are_learnt_and_replace_the_built_in_ones():
    assert subjects([BEES, KITES, MORE_BEES, MORE_KITES, CLINIC], {0: ["Bees"], 1: ["Kites"]}) == {
        0: ("Bees", "given"), 1: ("Kites", "given"), 2: ("Bees", "examples"), 3: ("Kites", "examples"),
    }  # fmt: skip


def test_one_subject_of_the_users_joins_the_built_in_ones():
    assert subjects([BEES, MORE_BEES, CLINIC, KITES], {0: ["Bees"]}) == {
        0: ("Bees", "given"), 1: ("Bees", "examples"), 2: ("health", "words"),
    }  # fmt: skip


def test_a_given_subject_stays_whatever_the_text_and_lends_its_spelling():
    assert subjects([CLINIC, KITES], {0: ["<b>Odd"]})[0] == ("<b>Odd", "given")
    assert subjects([KITES, CLINIC], {0: ["Health"]})[1] == ("Health", "words")


def test_text_without_spaces_is_learnt():
    texts = ["東京の天気予報と週間天気", "野球の試合結果と選手情報", "大阪の天気予報です", "高校野球の試合と選手"]
    found = subjects(texts, {0: ["天気"], 1: ["野球"]})
    assert (found[2], found[3]) == (("天気", "examples"), ("野球", "examples"))


def test_links_carry_subjects_through_groups_but_not_to_the_unlinked():
    graph = nx.planted_partition_graph(3, 60, 0.2, 0.005, seed=1)
    given = {site: [f"group {site // 60}"] for site in range(0, 180, 10)}
    found = subjects([], given, tied(181, list(graph.edges)))
    assert found == {site: (f"group {site // 60}", "given" if site in given else "links") for site in range(180)}


@pytest.mark.parametrize("shares", [[0.2] * 5, [0.5, 0.5], [0.8, 0.1, 0.1]])
def test_links_that_say_nothing_of_subjects_class_nothing(shares):
    labels = np.random.default_rng(1).choice(len(shares), 150, p=shares)
    given = {site: [f"subject {label}"] for site, label in enumerate(labels)}
    assert subjects([], given, tied(300, list(nx.gnm_random_graph(300, 1200, seed=1).edges))).keys() == given.keys()


def test_a_lone_subject_is_not_passed_on():
    edges = [*nx.complete_graph(6).edges, (5, 6), (6, 7), (7, 8)]
    assert set(subjects([], {site: ["Bees"] for site in range(6)}, tied(9, edges))) == set(range(6))


def test_every_site_may_have_a_subject_of_its_own():
    given = {site: [f"subject {site}"] for site in range(200)}
    found = subjects([BEES, KITES], given, tied(200, list(nx.path_graph(200).edges)))
    assert found == {site: (names[0], "given") for site, names in given.items()}
