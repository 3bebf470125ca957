"""What the user asked of a live search, and what the census already knows towards it."""

from dataclasses import dataclass, field

from webcensus.errors import Refused
from webcensus.fetch.job import Job
from webcensus.search.live.explored import Explored, explored_by
from webcensus.search.queries import Phrase, Question
from webcensus.search.searching import Hit, SearchIndex
from webcensus.web.scope import Scope

LIMIT, MAX_PAGES, SECONDS = 10, 200, 60.0
_BEST_MATCHES = 200


@dataclass(kw_only=True)
class LiveSearchJob(Job):
    """Its seeds and scope are its own, and do not join those of the census's crawl."""

    query: str
    question: Question
    limit: int = LIMIT
    max_pages: int = MAX_PAGES
    seconds: float = SECONDS
    scope_kind: str = "site"
    within: tuple[str, ...] = ()

    scope: Scope = field(init=False)
    explored: Explored = field(init=False)
    index: SearchIndex | None = None
    best_matches: list[Hit] = field(default_factory=list)
    fallback_starts: list[str] = field(default_factory=list)
    results: list[Hit] = field(default_factory=list)  # old and new, in no order; the search adds to them
    has_news: bool = False  # whether any URL has answered; if not, there is nothing to build

    def recorded_options(self) -> dict[str, object]:
        own = {name: getattr(self, name) for name in ("query", "limit", "max_pages", "seconds", "within")}
        seeds = [seed.url for seed in self.new_seeds]
        return super().recorded_options() | own | {"scope": self.scope_kind, "seeds": seeds}

    def check(self) -> None:
        if not self.question.phrases:
            raise Refused("A live search needs a word to look for.")
        if not self.new_seeds and not self.census.exists:
            raise Refused(f"There is no census in {self.census.shown}. Name a page to start from with --seed URL.")
        if self.scope_kind == "web" and not self.options.contact:
            raise Refused(
                "Searching beyond known sites needs --contact URL_OR_EMAIL, so that their owners can reach you."
            )
        super().check()

    def join_the_census(self) -> None:
        old_seeds = self._old_seeds()
        self.guard = self._guard([*old_seeds, *self.new_seeds])
        self.explored = Explored(self.census)
        if self.census.database.exists() or not self.new_seeds:
            self.index = SearchIndex(self.census)
            self.best_matches = self.index.search(self.question, max(self.limit, _BEST_MATCHES))
            self.explored = explored_by(self.census)
        if not self.new_seeds and not self.best_matches:
            known = (self.explored.end_of(url) for seed in old_seeds for url in seed.spellings)
            self.fallback_starts = [url for url in known if url in self.explored.urls]
            if not self.fallback_starts:
                raise Refused(f"Nothing in {self.census.shown} matches. Name a page to start from with --seed URL.")
        seed_urls = [url for seed in (*old_seeds, *self.new_seeds) for url in seed.spellings]
        own = self.explored.own_origins if self.scope_kind == "site" or not old_seeds else []
        self.scope = Scope(self.scope_kind, self.within, [*seed_urls, *own])

    def rarity(self, phrase: Phrase) -> float:
        return self.index.rarity(phrase) if self.index else 1.0

    def ranking(self) -> list[Hit]:
        return sorted(self.results, key=lambda hit: (-hit.score, len(hit.url), hit.url))[: self.limit]
