"""Derive the frontier from `raw/`."""

from webcensus.crawl.frontier import Frontier
from webcensus.crawl.seeds import Seeds
from webcensus.crawl.traps.rows import Cut
from webcensus.fetch.budget import Budget
from webcensus.fetch.hosts import Priority
from webcensus.fetch.robots_cache import RobotsCache
from webcensus.fetch.visits import Visit
from webcensus.store.history import History, Record
from webcensus.store.rows import Capture, Kind, SeedSource, now
from webcensus.web.outcomes import Outcome
from webcensus.web.url_keys import key_of
from webcensus.web.urls import host_of


def recall(history: History, frontier: Frontier, robots: RobotsCache, budget: Budget) -> None:
    """Take up what earlier runs of this round learnt: robots rules, pages counted and caps recorded."""
    for row in history.rows("fresh_robots"):
        age = (now() - row.pop("fetched_at")).total_seconds()
        robots.learn(Capture(**row | {"outcome": Outcome(row["outcome"])}), age)
    for row in history.rows("pages_by_origin"):
        budget.count_pages(host_of(row["origin"]), row["pages"])
    for row in history.rows("recorded_caps"):
        frontier.mark_recorded(row["url"], Outcome(row["outcome"]))
    for row in history.rows("traps"):
        frontier.recall_cut(Cut(**row))
    for row in history.rows("settled_sitemaps"):
        frontier.mark_seen(row["key"], Kind.SITEMAP)


def queue_what_is_left(history: History, frontier: Frontier, seeds: Seeds) -> None:
    """Offer the seeds, then every lead that this round has not settled."""
    _queue_seeds(history, frontier, seeds)
    frontier.start_afresh()
    for row, urls in history.unsettled(with_shortest_depths=history.is_deeper_than(frontier.options.max_depth)):
        if row["robots_url"] is None or frontier.reads_sitemaps_of(row["robots_url"]):
            visit = Visit(row["url"], Kind(row["kind"]), row["depth"], row["hops"], validators=_validators(row))
            visit.is_bred, visit.was_document = row["is_bred"], row["was_document"]
            if wanted := frontier.endorsed(visit, urls) if row["is_nofollow"] else urls:
                frontier.offer_alike(visit, wanted, _priority(row))


def _queue_seeds(history: History, frontier: Frontier, seeds: Seeds) -> None:
    given = history.seeds()
    seeds.restore(given)
    on_the_way = {key_of(url) for seed in given for url in seed.spellings}
    onward = history.onward_answers(on_the_way)
    on_the_way |= set(map(key_of, onward.values()))
    settled = set()
    for key in history.settled_keys():
        frontier.mark_seen(key)
        frontier.parameters.note_answered(key)
        if key in on_the_way:
            settled.add(key)
    validators = {row["key"]: row for row in history.rows("validators") if row["key"] in on_the_way}
    for seed in given:
        if seed.source is not SeedSource.ARRIVAL and (visit := seeds.next_visit(seed, settled, onward)):
            if row := validators.get(key_of(visit.url)):
                visit.validators, visit.was_document = _validators(row), row["was_document"]
            frontier.offer(visit, Priority.URGENT)


def _validators(row: Record) -> tuple[str | None, str | None] | None:
    return (row["etag"], row["last_modified"]) if row["etag"] or row["last_modified"] else None


def _priority(row: Record) -> Priority:
    if row["has_failed"]:
        return Priority.LATE
    if row["kind"] == Kind.SITEMAP:
        return Priority.SITEMAP
    return Priority.REVISIT if row["was_page"] else Priority.MAPPED if row["is_mapped"] else Priority.LINKED
