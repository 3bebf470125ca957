"""WebCrawler's real-time mode: follow the links most like a question, from the pages most like it."""

import asyncio
import re
import time
from collections.abc import Iterable
from dataclasses import replace
from hashlib import md5

from webcensus.fetch.outlinks import outlinks_of
from webcensus.fetch.probes import ProbeSession
from webcensus.search.entries import STORED_CHARACTERS
from webcensus.search.hits import Hit
from webcensus.search.live.candidates import Candidate, Candidates
from webcensus.search.live.job import LiveSearchJob
from webcensus.search.live.likeness import Likeness, wording_of_page
from webcensus.store.rows import Capture
from webcensus.web.outcomes import Outcome
from webcensus.web.robots import is_robots_url
from webcensus.web.sites import SITE_RULES
from webcensus.web.terms import stemming_language
from webcensus.web.url_keys import key_of
from webcensus.web.urls import host_of, is_fetchable

_ANCHOR_SHARE = 0.6  # of a link's promise; the rest is its page's
_FADING = 0.5  # of a scent, with each page that adds nothing to it
_SEED_PROMISE = 2.0
_AT_ONCE = 8
_WORTH_A_PLACE = 0.5  # a candidate is fetched beside a better one only if it has this share of its promise
_SLOW_SECONDS = 3.0  # beyond our delay; a host that takes longer holds no other back
_HELD_A_QUERY, _MOST_HELD = 250, 20_000
_LINKS_BETWEEN_PAUSES = 1000
_NO_PAGE = re.compile(r"\.(avi|css|docx?|exe|gif|gz|iso|jpe?g|js|mp[34]|pdf|png|pptx?|svg|tar|webp|xlsx?|zip)$", re.I)


class BestFirstSearch:
    def __init__(self, session: ProbeSession, job: LiveSearchJob) -> None:
        self.pages = self.good = 0
        self.hosts_left_alone: set[str] = set()
        self._session, self._job = session, job
        self._likeness = Likeness(job.question, job.rarity)
        self._site_of = SITE_RULES[job.census.options().site_rule]
        self._matching_hosts = {host_of(hit.url) for hit in job.best_matches}
        self._candidates = Candidates()
        self._in_flight: dict[asyncio.Task[None], tuple[Candidate, float]] = {}
        self._digests: set[str] = set()
        self._held_crossed = 0

    async def run(self) -> str:
        """Returns what stopped it: `limit`, `max_pages`, `seconds` or `links`."""
        self._start()
        try:
            async with asyncio.timeout(self._job.options.seconds):
                while self.good < self._job.options.limit and self.pages < self._job.options.max_pages:
                    if not await self._step():
                        return "links"
        except TimeoutError:
            return "seconds"
        finally:
            for task in self._in_flight:
                task.cancel()
        return "limit" if self.good >= self._job.options.limit else "max_pages"

    def _start(self) -> None:
        job = self._job
        for hit in job.best_matches:
            score = self._likeness.of_page(wording_of_page(hit.title, hit.text, hit.language))
            job.results.append(replace(hit, score=score))
            if not job.new_seeds:
                self._offer(Candidate(hit.url, 1 + score, score))
        for url in job.fallback_starts:
            self._offer(Candidate(url, 1))
        for seed in job.new_seeds:
            first, *others = seed.spellings
            self._candidates.offer(Candidate(first, _SEED_PROMISE, other_spellings=tuple(others), is_seed=True))

    async def _step(self) -> bool:
        """False if nothing is left to do."""
        best = self._candidates.best({host_of(candidate.url) for candidate, _ in self._in_flight.values()})
        held = self._candidates.best_held() if self._held_crossed < _MOST_HELD else None
        if held and (not best or held.promise >= best.promise):
            await self._cross_held_pages()
        elif best and self._has_place_for(best):
            self._in_flight[asyncio.create_task(self._fetch(self._candidates.take(best)))] = best, time.monotonic()
        elif self._in_flight:
            done, _ = await asyncio.wait(self._in_flight, timeout=0.5, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                del self._in_flight[task]
                task.result()
        else:
            return False
        return True

    def _has_place_for(self, candidate: Candidate) -> bool:
        lately = time.monotonic() - self._job.options.delay - _SLOW_SECONDS
        prompt = [other.promise for other, began in self._in_flight.values() if began > lately]
        return (
            self.pages + len(self._in_flight) < self._job.options.max_pages
            and len(prompt) < _AT_ONCE
            and candidate.promise >= _WORTH_A_PLACE * max(prompt, default=0)
        )

    async def _cross_held_pages(self) -> None:
        crossed: list[Candidate] = []
        while len(crossed) < _HELD_A_QUERY and (candidate := self._candidates.best_held()):
            crossed.append(self._candidates.take(candidate))
        self._held_crossed += len(crossed)
        links = await asyncio.to_thread(self._job.explored.links_on, [candidate.key for candidate in crossed])
        for candidate in crossed:
            await self._offer_links(links.get(candidate.key, ()), candidate.scent)

    async def _fetch(self, candidate: Candidate) -> None:
        chain = {candidate.key}  # a redirect may come back with a cookie

        def may_follow(url: str) -> bool:
            if key_of(url) in chain:
                return True
            if candidate.is_seed and is_fetchable(url):
                self._job.scope.add_seed(url)
            elif key_of(url) in self._candidates.taken or not self._may_visit(url):
                return False
            elif key_of(url) in self._job.explored.urls:
                self._offer(replace(candidate, url=url))
                return False
            chain.add(key_of(url))
            self._candidates.taken.add(key_of(url))
            return is_fetchable(url)

        for url in (candidate.url, *candidate.other_spellings):
            hops = await self._session.follow(url, may_follow, with_refreshes=False)
            if hops[0].status is not None or hops[0].outcome is Outcome.OK:  # FTP and Gopher give no status
                self._job.has_news = True
                break
        await self._read(hops[-1], candidate)

    async def _read(self, capture: Capture, candidate: Candidate) -> None:
        scent = max(candidate.scent, self._rank(capture)) if capture.is_page else candidate.scent
        self.pages += capture.is_page
        self._session.done = self.pages
        if capture.refresh_to:
            self._offer(Candidate(capture.refresh_to, candidate.promise, scent))
        followable = set(outlinks_of(capture))
        await self._offer_links([(link.url, link.anchor) for link in capture.links if link.url in followable], scent)

    def _rank(self, page: Capture) -> float:
        """Its score. It joins the results if it matches, and is neither hidden nor a copy."""
        job, site = self._job, self._site_of(host_of(page.url))
        language = stemming_language(page.detected_language, page.language)
        wording = wording_of_page(page.title, page.text, language)
        score = self._likeness.of_page(wording)
        digest = md5(f"{page.title or ''}\n{page.text or ''}".encode(), usedforsecurity=False).hexdigest()
        is_shown = not page.is_noindex and self._likeness.is_match(wording) and job.question.allows(page.url, site)
        is_copy = digest in self._digests or (job.index is not None and job.index.has_digest(digest))
        if not is_shown or not is_copy:
            job.results = [hit for hit in job.results if hit.url != page.url]  # a seed is read anew
        if is_shown and not is_copy:
            self._digests.add(digest)
            text = (page.text or "")[:STORED_CHARACTERS]
            job.results.append(
                Hit(page.url, site, page.title, text, score, language, page.fetched_at, is_from_live_search=True)
            )
            self.good += self._likeness.is_good(wording, (link.anchor for link in page.links))
        return score

    async def _offer_links(self, links: Iterable[tuple[str, str | None]], scent: float) -> None:
        for number, (url, anchor) in enumerate(links):
            if key_of(url) not in self._candidates.taken:
                promise = _ANCHOR_SHARE * self._likeness.of_link(anchor, url) + (1 - _ANCHOR_SHARE) * scent
                self._offer(Candidate(url, promise / 10 if _NO_PAGE.search(url) else promise, _FADING * scent))
            if number % _LINKS_BETWEEN_PAUSES == _LINKS_BETWEEN_PAUSES - 1:
                await asyncio.sleep(0)

    def _offer(self, candidate: Candidate) -> None:
        explored = self._job.explored
        candidate = replace(candidate, url=explored.end_of(candidate.url))
        if candidate.key in explored.urls:
            self._candidates.offer(candidate, is_held=True)
        elif self._may_visit(candidate.url):
            self._candidates.offer(candidate)

    def _may_visit(self, url: str) -> bool:
        if not is_fetchable(url) or is_robots_url(url):
            return False
        if url not in self._job.scope:
            self.hosts_left_alone.add(host_of(url))
            return False
        places = self._job.question.places
        # A site of the user's own making has only its matches to go by, and the way to a folder may lie outside it.
        if not places or host_of(url) in self._matching_hosts:
            return True
        return any(replace(place, path="").holds(url, self._site_of(host_of(url))) for place in places)
