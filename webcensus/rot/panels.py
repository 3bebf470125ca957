"""Which URLs a round of rot checks is about, and how far earlier runs came."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

import pyarrow as pa

from webcensus.rot.rows import Member
from webcensus.store.census import Census
from webcensus.store.history import History
from webcensus.store.publish import has_counted_pages, open_published
from webcensus.web.scope import Scope
from webcensus.web.sites import site_of
from webcensus.web.urls import host_of, is_fetchable

# A 304 or a revisit shows that a page was there, even if it does not say what kind of thing it was.
_PAGES_BY_YEAR = """
    with sightings as (
        select coalesce(url_key, url) as key, url, fetched_at, is_page, not is_indexed as has_capture
        from captures
        where kind = 'content'
            and (is_page or outcome = 'not_modified' or (outcome = 'unresolved_revisit' and media_type is null))
    ),
    by_year as (
        select key, year(fetched_at) as year, max({has_capture: has_capture, seen_at: fetched_at, url: url}) as last
        from sightings semi join (from sightings where is_page) as pages using (key)
        group by all
    )
    select last.url, last.seen_at, last.has_capture from by_year
    anti join uncounted on last.url = uncounted.url and by_year.year = coalesce(uncounted.year, by_year.year)
    qualify row_number() over (partition by year order by sha256(concat(?::varchar, ' ', key))) <= ?
"""
# A copy or a soft 404 may once have been a page of its own. To leave that out would hide the loss that is measured.
_UNCOUNTED = """
    select url, if(uncounted_reason in ('trap', 'utility'), null, year(last_seen_at)) as year from pages
    where not is_counted and url not in (select url from revisits)
"""
_NOTHING = pa.schema({"url": pa.string(), "year": pa.int64()}).empty_table()
_OUTBOUND = """
    select distinct
        regexp_extract(url, '^[^/]*//[^/?]*') as origin,
        round is null as is_archived,
        unnest([link.url for link in links if link.kind != 'invalid'] || [redirect_to]) as target
    from captures semi join standing using (capture_id)
    where not is_nofollow
"""


@dataclass(frozen=True)
class PastRound:
    round_id: str
    options: dict[str, Any]
    is_over: bool


def past_rounds(history: History) -> list[PastRound]:
    """Oldest first. A round that was interrupted or killed is not over."""
    rounds = {}
    for run in history.select("from runs where kind = 'rot' order by started_at, ended_at nulls first"):
        options = json.loads(run["options"])
        round_id = options["goes_on_with"] or run["run_id"]
        rounds[round_id] = PastRound(round_id, options, run["ending"] in ("finished", "offline"))
    landed = {row["round_id"] for row in history.select("select distinct round_id from panels")}
    return [past for past in rounds.values() if past.round_id in landed]


def members_of(history: History, past: PastRound) -> list[Member]:
    return [Member(**row) for row in history.select("select distinct * from panels where round_id = ?", past.round_id)]


def done_in(history: History, past: PastRound) -> set[tuple[str, str | None]]:
    """Each checked URL with None, and each looked-up URL with its archive."""
    query = "select url, null as archive from checks where round_id = $1 union select url, archive from holdings"
    return {(row["url"], row["archive"]) for row in history.select(f"{query} where round_id = $1", past.round_id)}


def answering_in(history: History, past: PastRound) -> list[str]:
    """A few URLs that answered."""
    query = """
        select probes.url from checks inner join probes on first_id = capture_id
        where round_id = ? and status is not null order by status limit 20
    """
    return [row["url"] for row in history.select(query, past.round_id)]


def uncounted_in(census: Census) -> pa.Table:
    """By its last build, if it has one."""
    if not census.database.exists():
        return _NOTHING
    with open_published(census) as warehouse:
        return warehouse.sql(_UNCOUNTED).to_arrow_table() if has_counted_pages(warehouse) else _NOTHING


def census_panel(
    history: History, kept: list[Member], per_year: int, seed: int, uncounted: pa.Table = _NOTHING
) -> list[Member]:
    """Members of the last round stay as they were drawn; new years and a larger size add to them."""
    known = {(member.url, _year(member)) for member in kept}
    drawn = [Member(**row) for row in history.select(_PAGES_BY_YEAR, seed, per_year, uncounted=uncounted)]
    added = [member for member in drawn if (member.url, _year(member)) not in known]
    return _first_of_each_year([*_shuffled(kept, seed), *_shuffled(added, seed)], per_year)


def list_panel(members: Iterable[Member], kept: list[Member], per_year: int, seed: int) -> list[Member]:
    """Members keep the dates of the last round, since the middle of a year that is not over moves."""
    dates = {(member.url, _year(member)): member.seen_at for member in kept}
    latest: dict[tuple[str, int | None], Member] = {}
    for member in sorted(members, key=lambda member: member.seen_at.timestamp() if member.seen_at else 0):
        key = (member.url, _year(member))
        latest[key] = replace(member, seen_at=dates.get(key, member.seen_at))
    return _first_of_each_year(_shuffled(latest.values(), seed), per_year)


def links_panel(history: History, scope: Scope | None) -> list[Member]:
    """What the latest captures point to, beyond what a crawl checks itself or an archive's own site."""
    targets = set()
    for row in history.select(_OUTBOUND):
        target = row["target"] or ""
        is_on_its_site = row["is_archived"] and site_of(host_of(target)) == site_of(host_of(row["origin"]))
        if is_fetchable(target) and not is_on_its_site and not (scope and target in scope):
            targets.add(target)
    return list(map(Member, sorted(targets)))


def _year(member: Member) -> int | None:
    return member.seen_at.year if member.seen_at else None


def _shuffled(members: Iterable[Member], seed: int) -> list[Member]:
    """By a hash of each URL, so that a member's chance does not depend on the order or on the others."""
    return sorted(members, key=lambda member: sha256(f"{seed} {member.url}".encode()).digest())


def _first_of_each_year(members: list[Member], per_year: int) -> list[Member]:
    by_year = defaultdict(list)
    for member in members:
        by_year[_year(member)].append(replace(member, round_id=""))
    return [member for year, group in by_year.items() for member in (group[:per_year] if year else group)]
