"""Derive the frontier from `raw/`."""

from typing import TYPE_CHECKING

from webcensus.crawl.hosts import Lane
from webcensus.crawl.seeds import spellings
from webcensus.crawl.visits import Visit
from webcensus.store.history import History, Record
from webcensus.store.rows import Capture, Kind, SeedSource, now
from webcensus.web.outcomes import Outcome
from webcensus.web.sites import site_of
from webcensus.web.traps import key_of
from webcensus.web.urls import host_of

if TYPE_CHECKING:
    from webcensus.crawl.crawling import CrawlSession


def recall(session: "CrawlSession", history: History) -> None:
    """Take up what earlier runs of this round learnt: robots rules, pages counted and caps recorded."""
    for row in history.rows("fresh_robots"):
        age = (now() - row.pop("fetched_at")).total_seconds()
        session.robots.learn(Capture(**row | {"outcome": Outcome(row["outcome"])}), age)
    for row in history.rows("pages_by_origin"):
        session.budget.site_pages[site_of(host_of(row["origin"]))] += row["pages"]
    for row in history.rows("recorded_caps"):
        session.frontier.mark_recorded(row["url"], Outcome(row["outcome"]))
    for row in history.rows("settled_sitemaps"):
        session.frontier.mark_seen(row["key"], Kind.SITEMAP)


def queue_what_is_left(session: "CrawlSession", history: History) -> None:
    """Offer the seeds, then every lead that this round has not settled."""
    frontier = session.frontier
    _queue_seeds(session, history)
    frontier.start_afresh()
    for row, urls in history.unsettled(with_shortest_depths=history.is_deeper_than(session.job.options.max_depth)):
        if row["robots_url"] is None or frontier.reads_sitemaps_of(row["robots_url"]):
            visit = Visit(row["url"], Kind(row["kind"]), row["depth"], row["hops"], validators=_validators(row))
            frontier.offer_alike(visit, urls, _lane(row))


def _queue_seeds(session: "CrawlSession", history: History) -> None:
    seeds = history.seeds()
    session.seeds.restore(seeds)
    on_the_way = {key_of(url) for seed in seeds for url in spellings(seed)}
    onward = history.onward_answers(on_the_way)
    on_the_way |= set(map(key_of, onward.values()))
    settled = set()
    for key in history.settled_keys():
        session.frontier.mark_seen(key)
        if key in on_the_way:
            settled.add(key)
    validators = {row["key"]: _validators(row) for row in history.rows("validators") if row["key"] in on_the_way}
    for seed in seeds:
        if seed.source is not SeedSource.ARRIVAL and (visit := session.seeds.next_visit(seed, settled, onward)):
            visit.validators = validators.get(key_of(visit.url))
            session.frontier.offer(visit, Lane.URGENT)


def _validators(row: Record) -> tuple[str | None, str | None] | None:
    return (row["etag"], row["last_modified"]) if row["etag"] or row["last_modified"] else None


def _lane(row: Record) -> Lane:
    if row["has_failed"] or row["kind"] == Kind.SITEMAP:
        return Lane.LATE
    return Lane.REVISIT if row["was_page"] else Lane.LINKED
