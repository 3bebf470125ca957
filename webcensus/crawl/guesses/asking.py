"""What guesses at sitemaps and soft 404s share. Their answers land in `raw/probes`, apart from the census."""

from webcensus.crawl.frontier import Frontier
from webcensus.fetch.robots_cache import RobotsCache
from webcensus.fetch.visits import Chain, Turn, Visit
from webcensus.store.history import History
from webcensus.store.rows import Capture, Kind
from webcensus.web.outcomes import Outcome
from webcensus.web.sites import site_of
from webcensus.web.urls import host_of

_HOPS = 5
_ASKED = """
    select url from probes where round = getvariable('this_round') and kind = $1 and outcome != 'interrupted'
        and (run_id in (from rendering_runs) or words is null or not
            wants_rendering(getvariable('render'), url, media_type, is_shell, has_fragment_routes, scripts, words))
    union
    select url from live where is_this_round and kind = 'sitemap' and outcome != 'interrupted'
"""
_WANTED = """
    select {0} as url from live where is_this_round and {0} is not null
    union
    select {0} as url from probes where round = getvariable('this_round') and {0} is not null
"""


class Guesser:
    """Each guess is noted, in `column`, on the capture that prompted it. So it follows from `raw/`, as a link does."""

    kind: Kind
    column: str

    def __init__(self, frontier: Frontier, robots: RobotsCache) -> None:
        self._frontier, self._robots = frontier, robots

    def resume(self, history: History) -> None:
        asked = {row["url"] for row in history.select(_ASKED, self.kind.value)}
        for url in [row["url"] for row in history.select(_WANTED.format(self.column))]:
            self._recall(url)
            if url in asked:
                self._frontier.mark_seen(url, self.kind)
            else:
                self._queue(Visit(url, self.kind))

    def _recall(self, url: str) -> None:
        """Told of each guess of this round, perhaps more than once."""

    def _queue(self, visit: Visit, *, again: bool = False) -> None:
        self._frontier.offer_guess(visit, again=again)

    def _ask(self, url: str, prompt: Capture) -> None:
        setattr(prompt, self.column, url)
        self._queue(Visit(url, self.kind))

    def _may_ask(self, url: str) -> bool:
        rules = self._robots.known_rules_for(url)
        return self._frontier.may_guess(url) and (rules is None or rules.allows(url))

    def _follow_redirect(self, turn: Turn) -> bool:
        """Only within the site. Says whether it did."""
        visit, target = turn.visit, turn.capture.redirect_to
        if turn.capture.outcome is not Outcome.REDIRECT or not target or visit.hops >= _HOPS:
            return False
        if site_of(host_of(target)) != site_of(host_of(visit.url)) or not self._frontier.may_guess(target):
            return False
        if visit.comes_round_to(target, turn.cookies):
            turn.capture.outcome = Outcome.REDIRECT_LOOP
            return False
        urls = (*(visit.chain.urls if visit.chain else ()), visit.url)
        setattr(turn.capture, self.column, target)
        self._queue(Visit(target, self.kind, hops=len(urls), chain=Chain(urls, turn.cookies)), again=target in urls)
        return True
