"""How far a crawl has come, from `raw/` and from the word of those that are running."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from webcensus.formatting import counted
from webcensus.store.census import Census
from webcensus.store.heartbeats import fresh_heartbeats
from webcensus.store.history import History, history_of
from webcensus.store.options import Options
from webcensus.web.scope import Scope
from webcensus.web.traps import cap_on
from webcensus.web.urls import host_of

LARGEST_HOSTS = 3
_ENDINGS = {
    "finished": "finished at {}",
    "budget": "stopped at its budget at {}",
    "waiting": "done at {}, but for URLs whose servers fail or ask for time",
    "interrupted": "interrupted at {}",
    "failed": "failed at {}",
    None: "killed at {}",
}
# The rate is that of the last minute in which anything was fetched. A seed is one URL under all its spellings.
_TOTALS = """
    with ours as (
        select distinct capture_id, key, url, fetched_at, counts_as_page(is_page, outcome, document_state) as is_page,
            is_requested, is_settled, outcome, depth
        from live where is_this_round and kind = 'content' and not is_left_out(outcome)
    ),
    failing as (
        select 1 from ours group by if(depth = 0, loose_key(key), key)
        having bool_or(outcome = 'error_status' and is_settled) or not bool_or(is_settled or outcome = 'redirect')
    )
    select
        count(distinct key) filter (is_page) as pages,
        count(distinct regexp_extract(url, '^[^/]*//([^/?:]*)', 1)) filter (is_page) as hosts,
        count(*) filter (is_requested) as requests,
        (select count(*) from failing) as errors,
        count(*) filter (is_page and fetched_at > (select max(fetched_at) from ours) - interval 1 minute)
            / greatest(least(epoch(max(fetched_at) - min(fetched_at)), 60), 1) as rate
    from ours
"""
_UNREAD_SEEDS = """
    with answered as (
        select url from live
        where is_this_round and (depth = 0 or url in (select url from seeds))
            and (is_settled or outcome in ('redirect', 'no_such_host') or is_left_out(outcome))
    )
    select url from seeds anti join answered using (url)
    where from_url is null and not (is_bare and loose_key(url) in (select loose_key(url) from answered))
"""


def hosts_with_pages(hosts: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{host} ({pages:,})" for host, pages in hosts)


def status_lines(census: Census) -> Iterator[str]:
    if not census.exists:
        raise census.missing()
    options, heartbeats = census.options(), fresh_heartbeats(census)
    with history_of(census) as history:
        last = history.last_run()
        kinds = sorted(row["kind"] for row in history.select("select distinct kind from runs"))
    yield from (
        f"Running: {each['kind']}, {each['done']:,} of {each['planned']:,} done"
        for each in heartbeats
        if "done" in each
    )
    heartbeats = [heartbeat for heartbeat in heartbeats if "queue" in heartbeat]
    if not last:
        yield f"{census.shown} holds no crawl" + (f", only runs of: {', '.join(kinds)}." if kinds else ".")
        return
    with history_of(census, last["round"]) as history:
        [totals] = history.select(_TOTALS)
        pages = Counter[str]()
        for row in history.rows("pages_by_origin"):
            pages[host_of(row["origin"])] += row["pages"]
        queue = heartbeats[-1]["queue"] if heartbeats else _left(history, options, last)
    moment = f"{last['ended_at']:%Y-%m-%d %H:%M} UTC" if last["ended_at"] else "an unknown time"
    yield f"State:    round {last['round']}, " + ("running" if heartbeats else _ENDINGS[last["ending"]].format(moment))
    yield f"Pages:    {totals['pages']:,} on {counted(totals['hosts'], 'host')} in this folder, copies included"
    if len(pages) > 1:
        yield f"Most on:  {hosts_with_pages(pages.most_common(LARGEST_HOSTS))}"
    yield f"Requests: {totals['requests']:,}; URLs with errors: {totals['errors']:,}"
    yield f"Rate:     {totals['rate']:,.1f} pages a second, in the last minute of fetching"
    yield f"Queue:    {counted(queue, 'URL')}"
    workers = (
        (heartbeats[-1].get("workers") or {heartbeats[-1]["machine"]: heartbeats[-1]["pages"]}) if heartbeats else {}
    )
    yield f"Workers:  {len(workers)}"
    yield from (f"  {name}: {counted(pages, 'page')} in this run" for name, pages in sorted(workers.items()))
    if not heartbeats and (queue or last["ending"] != "finished"):
        yield f"To {'try those again' if last['ending'] == 'waiting' else 'go on'}: {census.command('crawl')}"


def _left(history: History, options: Options, last: dict[str, Any]) -> int:
    """What the same command would ask for, caps on whole sites aside."""
    if last["ending"] == "finished":
        return 0
    scope = Scope(options.scope, options.within, [seed.url for seed in history.seeds()])
    seeds = {row["url"] for row in history.select(_UNREAD_SEEDS)}
    left_out = {row["url"] for row in history.select("select url from recorded_caps where is_left_out(outcome)")}
    leads = history.unsettled(with_shortest_depths=False)
    wanted = (url for row, urls in leads if row["depth"] <= options.max_depth for url in scope.among(urls))
    return len(seeds) + sum(url not in seeds and url not in left_out and not cap_on(url) for url in wanted)
