"""Drive several random walks over the live web. They share what is fetched, so no URL is asked for twice."""

import asyncio

from webcensus.errors import Failed
from webcensus.estimate.rows import LIGHT_ROW_BYTES, WalkStep
from webcensus.estimate.walks.job import WalkJob
from webcensus.estimate.walks.walking import Answer, Links, Redirect, Wanted, walk
from webcensus.fetch.outlinks import fetch_twice, outlinks_of
from webcensus.fetch.probes import ProbeSession, for_each
from webcensus.store.rows import Capture, Seed
from webcensus.web.outcomes import NO_CONNECTION, Outcome
from webcensus.web.url_keys import stateless_key

_STEPS_BETWEEN_PAUSES = 500  # over pages already fetched, a walk would never let anything else run


class Walks:
    def __init__(self, session: ProbeSession, job: WalkJob) -> None:
        self.pages: dict[str, str] = {}  # the id of each one's capture
        self._session, self._job = session, job
        self._answers: dict[str, Answer] = {}
        self._fetching: dict[str, asyncio.Event] = {}

    async def find_the_seeds(self) -> list[str]:
        """The pages that the seeds lead to. As in a crawl, those are in scope."""
        found: dict[str, str | None] = dict.fromkeys(seed.url for seed in self._job.new_seeds)
        failures = []

        async def find(seed: Seed) -> None:
            for url in seed.spellings:
                hops = await self._session.follow(url)
                if len(hops) > 1 or hops[0].outcome not in NO_CONNECTION:
                    break
            if hops[-1].is_page:
                self._job.scope.add_seed(hops[-1].url)
                found[seed.url] = hops[-1].url
                arrivals.append(hops[-1])
            else:
                failures.append(f"{seed.url} ({hops[-1].detail or hops[-1].status or hops[-1].outcome})")

        arrivals: list[Capture] = []
        await for_each(self._job.new_seeds, find)
        for capture in arrivals:
            if url := self._job.spelling(capture.url):
                self._learn(url, capture)
        if not self.pages:
            raise Failed(f"No seed gave a page in scope to start from. {', '.join(failures[:3])}".strip())
        return list(dict.fromkeys(page for url in found.values() if url and (page := self._job.spelling(url))))

    async def take(self, number: int, starts: list[str]) -> None:
        job, run = self._job, self._session.run
        steps = len(range(number, job.options.steps, job.options.walks))
        for event in walk(number, starts, job.index, self._answers, job.random_seed) if steps else ():
            if isinstance(event, Wanted):
                await self._fetch(event.url)
                continue
            run.note(
                "steps", WalkStep(run.id, *event, stateless_key(event.url), self.pages[event.url]), LIGHT_ROW_BYTES
            )
            self._session.done += 1
            if event.step + 1 == steps:
                return
            if event.step % _STEPS_BETWEEN_PAUSES == 0:
                await asyncio.sleep(0)

    async def _fetch(self, url: str) -> None:
        if url in self._fetching:
            await self._fetching[url].wait()
            return
        self._fetching[url] = asyncio.Event()
        self._learn(url, await fetch_twice(self._session, url))
        self._fetching.pop(url).set()

    def _learn(self, url: str, capture: Capture) -> None:
        leads = [lead for lead in map(self._job.spelling, outlinks_of(capture)) if lead]
        if capture.is_page:
            self._answers[url], self.pages[url] = Links(leads), capture.capture_id
        else:
            self._answers[url] = Redirect(leads[0]) if leads and capture.outcome is Outcome.REDIRECT else None
