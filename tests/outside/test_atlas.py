"""The map and the subjects against labels that people gave. Run with -s for the figures in docs/atlas.md."""

import networkx as nx
import numpy as np
from scipy.spatial import KDTree

from tests.support.labelled import classed, polblogs, tied, ukwa
from webcensus.atlas.communities import communities
from webcensus.atlas.layout import layout
from webcensus.atlas.subjects.inference import subjects_of
from webcensus.atlas.ziggurats import radii

# Model-labelled: the UK Web Archive's top categories that each built-in subject falls under.
CATEGORIES = {
    "Arts & Humanities": ("arts", "history", "music", "news", "religion"),
    "Business, Economy & Industry": ("business", "finance"),
    "Education & Research": ("education",),
    "Government, Law & Politics": ("government", "law"),
    "Medicine & Health": ("health",),
    "Science & Technology": ("computing", "environment", "science"),
    "Society & Culture": ("food", "society", "sport", "travel"),
}


def test_as_many_blogs_stand_next_to_their_own_camp_as_in_a_spring_layout(shared):
    camps, edges = polblogs(shared)

    def beside_their_own(places):
        return (camps[KDTree(places).query(places, 2)[1][:, 1]] == camps).sum()

    ties, graph = tied(len(camps), edges), nx.empty_graph(len(camps))
    graph.add_edges_from(edges)
    ours = beside_their_own(layout(ties, radii(np.full(len(camps), np.nan)), communities(ties)))
    spring = beside_their_own(np.array(list(nx.spring_layout(graph, seed=1).values())))
    print(f"Beside their own camp: {ours}, and {spring} in the spring layout, of {len(camps)}")
    assert ours >= spring


def test_links_alone_tell_the_camps_from_one_label_in_twenty(shared):
    camps, edges = polblogs(shared)
    ties, linked, shares = tied(len(camps), edges), set(np.ravel(edges)), []
    for seed in range(21, 41):
        shown = np.random.default_rng(seed).permutation(len(camps))[: len(camps) // 20].tolist()
        found = classed([], {blog: [f"camp {camps[blog]}"] for blog in shown}, ties)
        right = sum(subject.name == f"camp {camps[blog]}" for blog, subject in found.items()) - len(shown)
        shares.append((right / len(linked - set(shown)), right / (len(camps) - len(shown))))
    of_linked, of_all = np.transpose(shares)
    print(f"Right: {of_linked.mean():.1%} of linked blogs (least {of_linked.min():.1%}), {of_all.mean():.1%} of all")
    assert of_linked.mean() >= 0.94


def test_blogs_that_are_only_cited_get_their_own_camp_or_none(shared):
    camps, edges = polblogs(shared)
    cited, is_right = 0, []
    for fold in np.array_split(np.random.default_rng(3).permutation(len(camps)), 5):
        unread = set(fold.tolist())
        seen = [(source, target) for source, target in edges if source not in unread]
        given = {blog: [f"camp {camp}"] for blog, camp in enumerate(camps) if blog not in unread}
        found = subjects_of(given, np.arange(0), lambda _: iter(()), tied(len(camps), seen), {}, sorted(unread))
        cited += len(unread & {target for _, target in seen})
        is_right += [found[blog].name == f"camp {camps[blog]}" for blog in unread & found.keys()]
    print(f"Of {cited} cited blogs: {len(is_right)} answered, {sum(is_right)} right")
    assert np.mean(is_right) >= 0.95


def test_examples_teach_the_uk_web_archives_categories(shared):
    texts, labels = ukwa(shared)
    outcomes = []
    for hidden in np.array_split(np.random.default_rng(2).permutation(len(texts)), 5):
        found = classed(texts, {site: labels[site] for site in set(range(len(texts))) - set(hidden.tolist())})
        outcomes += [(found[site].name in labels[site], found[site].confidence) for site in hidden if site in found]
    is_right, confidences = np.transpose(outcomes)
    print(
        f"Of {len(texts)} sites: {is_right.sum() / len(texts):.1%} right, {1 - len(outcomes) / len(texts):.1%} unsure"
    )
    for low, high in ((0, 0.5), (0.5, 0.8), (0.8, 1)):
        band = (confidences > low) & (confidences <= high)
        print(f"Confidence {low} to {high}: {is_right[band].mean():.1%} right")
        assert low < is_right[band].mean()
    assert is_right.sum() / len(texts) >= 0.73


def test_built_in_subjects_are_mostly_right_where_they_answer(shared):
    texts, labels = ukwa(shared)
    category_of = {subject: category for category, subjects in CATEGORIES.items() for subject in subjects}
    is_right = [category_of[subject.name] in labels[site] for site, subject in classed(texts, {}).items()]
    print(f"Built-in: {len(is_right) / len(texts):.1%} answered, {np.mean(is_right):.1%} of those right")
    assert np.mean(is_right) > 2 * 0.33  # twice what always guessing the commonest gives
