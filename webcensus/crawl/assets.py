"""`--assets`: ask once a round for each resource that pages and style sheets name. The answers land in `raw/probes`."""

from collections import defaultdict
from collections.abc import Callable
from itertools import groupby
from operator import itemgetter

from webcensus.crawl.fingerprints import Fingerprints
from webcensus.crawl.frontier import Frontier
from webcensus.crawl.redirects import Redirects
from webcensus.fetch.hosts import Priority
from webcensus.fetch.visits import Turn, Visit
from webcensus.store.history import History
from webcensus.store.rows import Capture, Kind
from webcensus.web.outcomes import Outcome, is_passing
from webcensus.web.resources import FRAME
from webcensus.web.urls import origin_of

_BATCH = 1000
_KIN = itemgetter("origin", "depth", "hops", "is_frame", "etag", "last_modified")


class Assets:
    def __init__(self, frontier: Frontier, redirects: Redirects, try_again: Callable[[Turn], None]) -> None:
        self.is_stale = False  # raw/ names resources that have not been offered
        self._frontier, self._redirects, self._try_again = frontier, redirects, try_again
        # Those that an earlier round had. They wait to be derived from raw/, with their validators.
        self._known = Fingerprints()

    def resume(self, history: History) -> None:
        self.is_stale = False
        if not self._frontier.options.assets:
            return
        for row in history.rows("settled_resources"):
            self._frontier.mark_seen(row["url"], Kind.RESOURCE)
        for row in history.rows("refused_resources"):
            self._frontier.mark_recorded(row["url"], Outcome(row["outcome"]), Kind.RESOURCE)
        self._known = Fingerprints()
        for row in history.rows("resource_validators"):
            self._known.add(hash(row["url"]))
        for (_, depth, hops, is_frame, *validators), rows in groupby(history.rows("unsettled_resources"), _KIN):
            urls = [row["url"] for row in rows if not (is_frame and self._is_a_page(row["url"]))]
            for url in urls:
                self._known.discard(hash(url))
            for start in range(0, len(urls), _BATCH):
                like = Visit(urls[0], Kind.RESOURCE, depth, hops)
                like.validators = (validators[0], validators[1]) if any(validators) else None
                self._frontier.offer_alike(like, urls[start : start + _BATCH], Priority.RESOURCE)

    def after(self, capture: Capture, depth: int = 0) -> None:
        """Queue what a page or a style sheet names. If it has not changed, only raw/ knows what that is."""
        if not self._frontier.options.assets:
            return
        self.is_stale |= capture.outcome is Outcome.NOT_MODIFIED
        by_origin = defaultdict[str, list[str]](list)
        for resource in capture.resources:
            if self._known and hash(resource.url) in self._known:
                self.is_stale = True
            elif not (resource.kind == FRAME and self._is_a_page(resource.url)):
                by_origin[origin_of(resource.url)].append(resource.url)
        for urls in by_origin.values():
            self._frontier.offer_alike(Visit(urls[0], Kind.RESOURCE, depth), urls, Priority.RESOURCE)

    def take_in(self, turn: Turn) -> None:
        visit, capture = turn.visit, turn.capture
        if visit.waiter:  # a browser's, which follows redirects itself
            self._frontier.mark_seen(visit.url, Kind.RESOURCE)
            if capture.body is None:
                self.after(capture, visit.depth + 1)
        elif is_passing(capture.outcome, capture.status) and capture.outcome is not Outcome.WALL:
            self._try_again(turn)
        elif capture.outcome is Outcome.REDIRECT and capture.redirect_to:
            self._redirects.follow(turn, capture.redirect_to)
        elif capture.body is None:  # a frame's own resources are not ours to ask for
            self.after(capture, visit.depth + 1)
        if capture.is_settled and visit.chain:
            capture.settles = visit.chain.urls

    def _is_a_page(self, frame_url: str) -> bool:
        """The crawl then fetches it as a link."""
        return frame_url in self._frontier.scope
