import random

import pytest

from webcensus.fetch.budget import Budget


def spend(budget, sizes, speeds, chance):
    """Each host asks at its own speed until nothing more is given. Returns the pages of the round."""
    for host in sizes:
        budget.set_waiting(host, is_waiting=budget.host_pages[host] < sizes[host])
    while ready := [host for host in sizes if budget.host_pages[host] < sizes[host] and budget.has_room_for(host)]:
        [host] = chance.choices(ready, [speeds[each] for each in ready])
        budget.begin(host)
        budget.end(host, is_page=chance.random() < 0.8, was_sent=True)
        budget.set_waiting(host, is_waiting=budget.host_pages[host] < sizes[host])
    return budget.host_pages


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("is_of_the_run", [True, False])
def test_a_budget_is_used_up_and_no_host_gains_at_the_cost_of_a_smaller_one(seed, is_of_the_run):
    chance = random.Random(seed)
    sizes = {f"h{n}.a.example": chance.choice([1, 5, 40, 10**6]) for n in range(5)} | {"a.example": 10**6}
    speeds = {host: chance.choice([1, 1000]) for host in sizes}
    pages = spend(Budget(200, 10**6) if is_of_the_run else Budget(None, 200), sizes, speeds, chance)
    assert pages.total() == 200
    assert all(pages[host] == size or pages[host] >= max(pages.values()) - 1 for host, size in sizes.items())


def test_pages_of_earlier_runs_count_towards_a_share_but_not_towards_the_run():
    budget = Budget(30, 1000)
    budget.count_pages("a.example", 20)
    pages = spend(budget, {"a.example": 99, "b.example": 99}, {"a.example": 1000, "b.example": 1}, random.Random(0))
    assert pages == {"a.example": 25, "b.example": 25}


def test_nothing_is_kept_for_a_host_that_brings_no_pages():
    budget = Budget(10, 1000)
    budget.count_pages("a.example", 20)
    for was_sent in [False] * 60 + [True] * 50:  # a worker gives back each turn that Redis refuses
        budget.set_waiting("b.example", is_waiting=True)
        assert not budget.has_room_for("a.example")
        budget.begin("b.example")
        budget.end("b.example", is_page=False, was_sent=was_sent)
    budget.set_waiting("b.example", is_waiting=True)
    assert budget.has_room_for("a.example")


def test_a_host_takes_its_pages_to_the_site_that_it_joins():
    names = {}
    budget = Budget(None, 5, lambda host: names.get(host, host))
    budget.count_pages("old.example", 3)
    budget.count_pages("new.example", 2)
    names["new.example"] = "old.example"
    budget.regroup("new.example")
    assert budget.site_pages() == {"old.example": 5}
    assert budget.is_site_spent("new.example")
