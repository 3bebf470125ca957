"""What the user asked of a live search, and what the census already knows towards it."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Self

from webcensus.errors import Refused
from webcensus.fetch.job import Job
from webcensus.lists.columns import Columns
from webcensus.lists.seeds import read_seeds
from webcensus.search.hits import Hit
from webcensus.search.live.explored import Explored, explored_by
from webcensus.search.options import LiveOptions
from webcensus.search.queries import Phrase, Question
from webcensus.search.searching import SearchIndex, checked_question
from webcensus.store.census import real_census
from webcensus.web.scope import Scope

_BEST_MATCHES = 200


@dataclass
class LiveSearchJob(Job):
    """Its seeds and scope are its own, and do not join those of the census's crawl."""

    options: LiveOptions
    _: KW_ONLY
    question: Question

    scope: Scope = field(init=False)
    explored: Explored = field(init=False)
    index: SearchIndex | None = None
    best_matches: list[Hit] = field(default_factory=list)
    fallback_starts: list[str] = field(default_factory=list)
    results: list[Hit] = field(default_factory=list)  # old and new, in no order; the search adds to them
    has_news: bool = False  # whether any URL has answered; if not, there is nothing to build

    @classmethod
    def of(cls, given: LiveOptions) -> Self:
        census, question = real_census(given.census), checked_question(" ".join(given.query))
        options = given.over(census.options())
        if options.contact and "scope" not in given.changes():
            options = options.model_copy(update={"scope": "web"})
        return cls(
            "search", census, options, *read_seeds(given.seed, given.seeds, Columns(given.column)), question=question
        )

    def recorded_options(self) -> dict[str, object]:
        own = self.options.model_dump(include={"limit", "max_pages", "seconds", "scope", "within"})
        query = " ".join(self.options.query).encode(errors="replace").decode()
        return super().recorded_options() | own | {"query": query, "seeds": [seed.url for seed in self.new_seeds]}

    def check(self) -> None:
        if not self.question.phrases:
            raise Refused("A live search needs a word to look for.")
        if not self.new_seeds and not self.census.exists:
            raise Refused(f"There is no census in {self.census.shown}. Name a page to start from with --seed URL.")
        if self.options.scope == "web" and not self.options.contact:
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
            matches = self.index.search(self.question, max(self.options.limit, _BEST_MATCHES))
            self.best_matches = [hit for hit in matches if hit.is_current]
            self.explored = explored_by(self.census)
        if not self.new_seeds and not self.best_matches:
            known = (self.explored.end_of(url) for seed in old_seeds for url in seed.spellings)
            self.fallback_starts = [url for url in known if url in self.explored.urls]
            if not self.fallback_starts:
                raise Refused(f"Nothing in {self.census.shown} matches. Name a page to start from with --seed URL.")
        seed_urls = [url for seed in (*old_seeds, *self.new_seeds) for url in seed.spellings]
        own = self.explored.own_origins if self.options.scope == "site" or not old_seeds else []
        self.scope = Scope(self.options.scope, self.options.within, [*seed_urls, *own])

    def rarity(self, phrase: Phrase) -> float:
        return self.index.rarity(phrase) if self.index else 1.0

    def ranking(self) -> list[Hit]:
        return sorted(self.results, key=lambda hit: (-hit.score, len(hit.url), hit.url))[: self.options.limit]
