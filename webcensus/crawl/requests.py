"""A user's own requests and start URLs join the same frontier as every link."""

from scrapy import Request

from webcensus.crawl.fingerprints import Fingerprints
from webcensus.crawl.session import CrawlSession
from webcensus.fetch.hosts import Priority
from webcensus.fetch.visits import Chain, Visit
from webcensus.store.rows import Kind, Seed, SeedSource
from webcensus.web.typed import typed_url
from webcensus.web.url_keys import key_of


def listed_seed(text: str) -> Seed:
    """As from a list, so the address guard holds. Raises ValueError with the reason."""
    typed = typed_url(text)
    if typed.credentials:
        raise ValueError("only a seed on the command line may hold a password")
    return Seed(typed.url, SeedSource.LIST, typed.is_bare)


class UserRequests:
    def __init__(self, session: CrawlSession) -> None:
        self._session = session
        self._asked, self._begun = Fingerprints(), Fingerprints()

    def admit(self, request: Request, *, is_plain: bool) -> bool:
        """False for a repeat. Raises ValueError with the reason for any other that is not queued.

        A plain request says no more than its URL, and is treated as a link. Any other waits in memory, and is
        made even if the crawl has had the URL, because its callback has not.
        """
        seed, frontier = listed_seed(request.url), self._session.frontier
        visit, key = Visit(seed.url, depth=int(request.meta.get("depth", 0))), hash(key_of(seed.url))
        if request.meta.get("is_start_request"):
            visit.seed = seed
            self._session.add_seeds([seed])
        elif seed.url not in frontier.scope:
            raise ValueError("it is out of scope")
        if is_plain and (visit.seed or not request.dont_filter):
            return frontier.offer(visit, Priority.URGENT if visit.seed else Priority.LINKED)
        if key in self._asked and not request.dont_filter:
            return False
        visit.request, visit.chain = request, Chain(())  # a chain keeps it with this worker
        if not frontier.offer(visit, Priority.URGENT, again=True):
            raise ValueError("it is a robots.txt, or a cap stops it")
        self._asked.add(key)
        return True

    def has_covered(self, visit: Visit) -> bool:
        """Told of each turn. Whether it is for a mere link, to a URL that a user's request has had."""
        if visit.request:
            self._begun.add(hash(key_of(visit.url)))
        if not self._begun or visit.seed or visit.chain or visit.tries or visit.kind is not Kind.CONTENT:
            return False
        return hash(key_of(visit.url)) in self._begun
