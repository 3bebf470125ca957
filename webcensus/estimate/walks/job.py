"""What the user asked of a random walk, and the index of in-links that it may use."""

from dataclasses import KW_ONLY, dataclass, field
from random import Random
from typing import Self

from webcensus.errors import Refused
from webcensus.estimate.lists.compared import read_compared
from webcensus.estimate.walks.link_index import known_pages, link_index
from webcensus.estimate.walks.options import WalkOptions
from webcensus.estimate.walks.walking import NO_INDEX, Index
from webcensus.fetch.job import Job
from webcensus.lists.columns import Columns
from webcensus.lists.seeds import read_seeds
from webcensus.store.census import Census, real_census
from webcensus.web.robots import is_robots_url
from webcensus.web.scope import Scope
from webcensus.web.url_keys import key_of, loose_key


@dataclass
class WalkJob(Job):
    """Its seeds and scope are its own, and do not join those of the census's crawl."""

    options: WalkOptions
    _: KW_ONLY
    random_seed: int
    other_censuses: list[Census] = field(default_factory=list)
    base_name: str | None = None
    base: dict[str, int | None] = field(default_factory=dict)  # bytes by URL
    index: Index = field(default_factory=lambda: NO_INDEX)
    scope: Scope = field(default_factory=lambda: Scope("site"))
    _spellings: dict[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, given: WalkOptions) -> Self:
        census, columns = real_census(given.census), Columns(given.column)
        base = read_compared(given.base, columns) if given.base else None
        seeds = read_seeds(given.seed, given.seeds, columns)
        job = cls("walk", census, given.over(census.options()), *seeds, random_seed=given.sampling_seed())
        job.other_censuses = list(map(_index, given.index))
        if base:
            job.base_name, job.base = base.name, base.sizes
            job.warnings += base.problems
        return job

    def recorded_options(self) -> dict[str, object]:
        given = self.options.model_dump(include={"scope", "within", "steps", "walks"})
        own = {"random_seed": self.random_seed, "indexed_pages": len(self.index.pages), "base": self.base_name}
        return super().recorded_options() | given | own | {"seeds": [seed.url for seed in self.new_seeds]}

    def check(self) -> None:
        if not self.new_seeds:
            raise Refused("Name a page to start from, such as `webcensus walk https://example.org/ --steps 2000`.")
        if self.options.scope == "web" and not self.options.contact:
            raise Refused(
                "Walking beyond known sites needs --contact URL_OR_EMAIL, so that their owners can reach you."
            )
        super().check()

    def join_the_census(self) -> None:
        super().join_the_census()
        censuses = [census for census in (self.census, *self.other_censuses) if census.parts("runs")]
        self.scope = Scope(
            self.options.scope, self.options.within, (url for seed in self.new_seeds for url in seed.spellings)
        )
        for census in censuses if self.options.scope == "site" else ():
            for url in known_pages(census):
                self.scope.add_seed(url)
        if not any(seed.url in self.scope for seed in self.new_seeds):
            raise Refused(f"No seed lies under {', '.join(self.options.within)}.")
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
        joined, queue = set(seed_pages), list(seed_pages) if len(seed_pages) < self.options.walks else []
        for url in queue:
            queue += (new := [each for each in self.index.neighbours.get(url, ()) if each not in joined])
            joined.update(new)
        others = sorted(joined.intersection(self.index.pages).difference(seed_pages))
        return seed_pages + Random(f"{self.random_seed} starts").sample(others, min(self.options.walks, len(others)))


def _index(path: str) -> Census:
    census = Census(path)
    if not census.exists:
        raise Refused(f"--index takes a census folder, and there is no census in {census.shown}.")
    census.options()  # refuses a newer format
    return census
