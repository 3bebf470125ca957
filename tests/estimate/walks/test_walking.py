from collections import Counter
from itertools import islice, pairwise
from statistics import fmean

import pytest

from webcensus.estimate.walks.walking import NO_INDEX, Links, Redirect, Step, Wanted, index_from_links, walk

# A hub, a chain of aliases, a loop of them, two ways to one page, repeats, a self-link and dead links.
AWKWARD = {
    "hub": Links(["a", "a", "old-a", "older-b", "c", "hub", "dead", "loop", "old-hub"]),
    "a": Links(["hub", "old-b", "to-dead"]),
    "b": Links(["old-a", "d"]),
    "c": Links(["dead"]),
    "d": Links([]),
    "old-a": Redirect("a"),
    "old-b": Redirect("b"),
    "older-b": Redirect("old-b"),
    "old-hub": Redirect("hub"),
    "to-dead": Redirect("dead"),
    "loop": Redirect("pool"),
    "pool": Redirect("loop"),
}
PAGES = ["hub", "a", "b", "c", "d"]


def index_of(web, with_redirects=True):
    pages = {url: answer.urls for url, answer in web.items() if isinstance(answer, Links)}
    redirects = {url: answer.url for url, answer in web.items() if isinstance(answer, Redirect) and with_redirects}
    return index_from_links(pages, [(url, link) for url, links in pages.items() for link in links], redirects)


def events_of(web, seeds, index=NO_INDEX, number=0, seed=1, answers=None):
    answers = {} if answers is None else answers
    for event in walk(number, seeds, index, answers, seed):
        if isinstance(event, Wanted):
            answers[event.url] = web.get(event.url)
        yield event


def steps_of(web, seeds, count, **options):
    return list(islice((event for event in events_of(web, seeds, **options) if isinstance(event, Step)), count))


def time_shares(steps):
    ticks = Counter()
    for step in steps:
        ticks[step.url] += step.stay
    return {url: each / ticks.total() for url, each in ticks.items()}


STALE = {**AWKWARD, "d": Links(["c", "gone"]), "gone": Links(["hub"]), "old-b": Links(["c"])}
INDEXES = {
    "none": NO_INDEX,
    "full": index_of(AWKWARD),
    "ignorant of redirects": index_of(AWKWARD, with_redirects=False),
    "partial": index_of({"hub": AWKWARD["hub"]}),
    "stale": index_of(STALE),
}


@pytest.mark.parametrize("index", INDEXES.values(), ids=INDEXES)
@pytest.mark.parametrize("seed", [1, 2])
def test_a_walk_spends_equally_long_on_every_page_and_never_on_an_alias(index, seed):
    shares = time_shares(steps_of(AWKWARD, ["hub"], 40_000, index=index, seed=seed))
    assert shares == pytest.approx(dict.fromkeys(PAGES, 0.2), abs=0.03)


def test_a_stay_is_as_long_as_self_loops_would_make_it():
    ring = {str(at): Links([str((at + 1) % 5), str((at - 1) % 5)]) for at in range(5)}
    assert fmean(step.stay for step in steps_of(ring, ["0"], 10_000)) == pytest.approx(300_000 / 2, rel=0.03)


def test_a_page_with_more_edges_than_the_regular_degree_has_no_self_loops(monkeypatch):
    monkeypatch.setattr("webcensus.estimate.walks.walking.REGULAR_DEGREE", 3)
    assert {step.stay for step in steps_of(AWKWARD, ["hub"], 200) if step.url == "hub"} == {1}


def test_an_edge_found_after_a_pages_first_visit_is_ignored():
    steps = steps_of({"a": Links(["b"]), "b": Links(["c"]), "c": Links(["a"])}, ["a"], 500)
    assert {(step.url, step.degree) for step in steps} == {("a", 1), ("b", 2), ("c", 1)}
    assert {one.url + two.url for one, two in pairwise(steps)} == {"ab", "ba", "bc", "cb"}


def test_an_index_leads_to_a_page_that_only_links_to_an_alias():
    web = {"a": Links(["b"]), "b": Links([]), "fan": Links(["old-b"]), "old-b": Redirect("b")}
    assert {step.url for step in steps_of(web, ["a"], 200)} == {"a", "b"}
    assert {step.url for step in steps_of(web, ["a"], 200, index=index_of(web))} == {"a", "b", "fan"}


def test_each_url_is_wanted_once_and_a_step_wants_one_at_most():
    web = {str(at): Links([str(at * 2), str(at * 2 + 1), f"dead-{at}"]) for at in range(1, 200)}
    events = list(islice(events_of(web, ["1"]), 2000))
    wanted = [event.url for event in events if isinstance(event, Wanted)]
    assert len(wanted) == len(set(wanted)) > 50
    started = next(at for at, event in enumerate(events) if isinstance(event, Step))
    assert all(isinstance(one, Step) or isinstance(two, Step) for one, two in pairwise(events[started:]))


def test_steps_depend_on_the_seed_and_number_but_not_on_what_other_walks_fetched():
    alone = steps_of(AWKWARD, ["hub"], 300)
    assert [step.step for step in alone] == list(range(300))
    assert steps_of(AWKWARD, ["hub"], 300, answers=dict(AWKWARD)) == alone
    for other in (steps_of(AWKWARD, ["hub"], 300, seed=2), steps_of(AWKWARD, ["hub"], 300, number=1)):
        assert [step.url for step in other] != [step.url for step in alone]


@pytest.mark.parametrize(
    ("seeds", "number", "start"),
    [(["dead", "loop", "old-a"], 0, "a"), (["c", "hub"], 0, "hub"), (["hub", "a"], 1, "a"), (["hub", "a"], 2, "hub")],
)
def test_a_walk_starts_at_its_first_seed_that_has_a_way_out(seeds, number, start):
    assert steps_of(AWKWARD, seeds, 1, number=number)[0].url == start


@pytest.mark.parametrize(("seeds", "urls"), [([], []), (["dead", "loop"], []), (["dead", "c"], ["c"]), (["d"], ["d"])])
def test_a_walk_with_nowhere_to_go_ends(seeds, urls):
    assert [step.url for step in steps_of(AWKWARD, seeds, 100)] == urls


def test_an_endless_chain_of_redirects_is_given_up():
    web = {str(at): Redirect(str(at + 1)) for at in range(1000)}
    assert len(list(events_of(web, ["0"]))) == 11


def test_steps_tell_where_the_index_was_wrong():
    then = {"a": Links(["b", "dead"]), "b": Links(["gone"]), "gone": Links([])}
    now = {"a": Links(["b", "dead", "new"]), "b": Links(["gone"]), "new": Links([])}
    steps = steps_of(now, ["a"], 500, index=index_of(then))
    told = {(one.url, two.url, two.is_indexed) for one, two in pairwise(steps) if (one.url, two.url) != ("a", "a")}
    assert told == {("a", "b", True), ("b", "a", True), ("b", "b", False), ("a", "new", False), ("new", "a", False)}
    assert all(step.is_indexed for step in steps_of(AWKWARD, ["hub"], 500, index=INDEXES["full"]))
    assert not any(step.is_indexed for step in steps_of(AWKWARD, ["hub"], 500))
