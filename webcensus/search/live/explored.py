"""The part of the web that a warehouse has seen, which a live search crosses without a request."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from webcensus.store.census import Census
from webcensus.store.publish import open_published
from webcensus.store.sql import records
from webcensus.web import limits
from webcensus.web.media import PAGE_TYPES
from webcensus.web.outcomes import Outcome, is_passing
from webcensus.web.url_keys import key_of
from webcensus.web.verdicts import Verdict, verdict_of

# What only an archive's index tells of is still to be read.
_ANSWERS = """
    select fetches.url, fetches.outcome, fetches.status, fetches.redirect_to, fetches.media_type
    from fetches left join runs using (run_id)
    where fetches.kind = 'content' and not is_indexed and (fetches.period is not null or runs.kind = 'search')
        and fetches.url not in (select url from pages where words is not null)
    qualify row_number() over (partition by fetches.url order by fetched_at desc) = 1
"""
_LINKS = """
    select source_url, target_url, anchor from links
    where source_url in (select unnest($1)) and source_url not in (select url from pages where is_nofollow)
    order by source_url, position
"""


@dataclass
class Explored:
    census: Census
    urls: dict[str, str] = field(default_factory=dict)  # by key: pages that are held, files, and firm refusals
    redirects: dict[str, str] = field(default_factory=dict)
    own_origins: list[str] = field(default_factory=list)  # where the census's own pages are

    def end_of(self, url: str) -> str:
        for _ in range(limits.HOPS):
            if url not in self.redirects:
                break
            url = self.redirects[url]
        return url

    def links_on(self, keys: list[str]) -> dict[str, list[tuple[str, str | None]]]:
        """For each key, the targets and anchors that may be followed."""
        found = defaultdict(list)
        with open_published(self.census) as warehouse:
            for row in records(warehouse, _LINKS, [self.urls[key] for key in keys]):
                found[key_of(row["source_url"])].append((row["target_url"], row["anchor"]))
        return found


def explored_by(census: Census) -> Explored:
    explored = Explored(census)
    with open_published(census) as warehouse:

        def column(query: str) -> Iterator[str]:
            for batch in warehouse.sql(query).to_arrow_reader(100_000):
                yield from batch.column(0).to_pylist()

        explored.urls = {key_of(url): url for url in column("select url from pages where words is not null")}
        explored.own_origins = list(column("select distinct 'http://' || host || '/' from pages where is_in_scope"))
        for row in records(warehouse, _ANSWERS):
            is_file = row["outcome"] == "ok" and row["media_type"] not in PAGE_TYPES
            if row["outcome"] == "redirect" and row["redirect_to"]:
                explored.redirects[row["url"]] = row["redirect_to"]
            elif is_file or _is_firm_refusal(Outcome(row["outcome"]), row["status"]):
                explored.urls[key_of(row["url"])] = row["url"]
    return explored


def _is_firm_refusal(outcome: Outcome, status: int | None) -> bool:
    is_refusal = status is not None and verdict_of(outcome, status) in (Verdict.DEAD, Verdict.BLOCKED)
    return is_refusal and not is_passing(outcome, status)
