"""What the user asked of a random walk, and the index of in-links that it may use."""

from dataclasses import dataclass, field
from random import Random

from webcensus.errors import Refused
from webcensus.estimate.walks.link_index import known_pages, link_index
from webcensus.estimate.walks.walking import NO_INDEX, Index
from webcensus.fetch.job import Job
from webcensus.store.census import Census
from webcensus.web.robots import is_robots_url
from webcensus.web.scope import Scope
from webcensus.web.url_keys import key_of, loose_key

WALKS = 4
MOST_WALKS = 64
MOST_STEPS = 2_000_000


@dataclass(kw_only=True)
class WalkJob(Job):
    """Its seeds and scope are its own, and do not join those of the census's crawl."""

    steps: int
    random_seed: int
    walks: int = WALKS
    scope_kind: str = "site"
    within: tuple[str, ...] = ()
    other_censuses: list[Census] = field(default_factory=list)
    base_name: str | None = None
    base: dict[str, int | None] = field(default_factory=dict)  # bytes by URL
    index: Index = field(default_factory=lambda: NO_INDEX)
    scope: Scope = field(default_factory=lambda: Scope("site"))
    _spellings: dict[str, str] = field(default_factory=dict, repr=False)

    def recorded_options(self) -> dict[str, object]:
        return super().recorded_options() | {
            "seeds": [seed.url for seed in self.new_seeds],
            "scope": self.scope_kind,
            "within": self.within,
            "steps": self.steps,
            "walks": self.walks,
            "random_seed": self.random_seed,
            "indexed_pages": len(self.index.pages),
            "base": self.base_name,
        }

    def check(self) -> None:
        if not self.new_seeds:
            raise Refused("Name a page to start from, such as `webcensus walk https://example.org/ --steps 2000`.")
        if self.scope_kind == "web" and not self.options.contact:
            raise Refused(
                "Walking beyond known sites needs --contact URL_OR_EMAIL, so that their owners can reach you."
            )
        super().check()

    def join_the_census(self) -> None:
        super().join_the_census()
        censuses = [census for census in (self.census, *self.other_censuses) if census.parts("runs")]
        self.scope = Scope(self.scope_kind, self.within, (url for seed in self.new_seeds for url in seed.spellings))
        for census in censuses if self.scope_kind == "site" else ():
            for url in known_pages(census):
                self.scope.add_seed(url)
        if not any(seed.url in self.scope for seed in self.new_seeds):
            raise Refused(f"No seed lies under {', '.join(self.within)}.")
        self.index = link_index(censuses, self.spelling)

    def spelling(self, url: str) -> str | None:
        """The first met of the URLs that differ only in a session id. None if it is out of scope."""
        key = key_of(url)
        if key not in self._spellings:
            if url not in self.scope or is_robots_url(url):
                return None
            self._spellings[key] = url
        return self._spellings[key]

    def known_alive(self, base: dict[str, int | None]) -> dict[str, int | None]:
        """Those that the index knows as pages, as it spells them. Each dead one would add to the size."""
        sizes = {loose_key(url): size for url, size in base.items()}
        return {url: sizes[loose_key(url)] for url in sorted(self.index.pages) if loose_key(url) in sizes}

    def starts(self, seed_pages: list[str]) -> list[str]:
        """The seeds, and if they are fewer than the walks, pages that the index joins to them.

        Walks that began together could agree merely because none had left the seed's corner.
        """
        joined, queue = set(seed_pages), list(seed_pages) if len(seed_pages) < self.walks else []
        for url in queue:
            queue += (new := [each for each in self.index.neighbours.get(url, ()) if each not in joined])
            joined.update(new)
        others = sorted(joined.intersection(self.index.pages).difference(seed_pages))
        return seed_pages + Random(f"{self.random_seed} starts").sample(others, min(self.walks, len(others)))
