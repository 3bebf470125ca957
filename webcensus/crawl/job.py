"""What the user asked of a crawl or a refresh, and the round that it belongs to."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import Self

from webcensus.crawl.options import CrawlOptions, RefreshOptions
from webcensus.errors import Refused
from webcensus.fetch.job import Job
from webcensus.lists.columns import Columns
from webcensus.lists.seeds import read_seeds
from webcensus.lists.site_names import Sites
from webcensus.render.chromium import chromium_path, sandbox_alerts
from webcensus.store.backfill import backfill
from webcensus.store.census import real_census
from webcensus.store.history import history_of
from webcensus.store.locks import parts_kept
from webcensus.store.rows import Seed, SeedSource
from webcensus.web.urls import origin_of


@dataclass
class CrawlJob(Job):
    """A crawl or a refresh."""

    options: CrawlOptions
    sites: Sites = field(default_factory=Sites, repr=False)
    round: int = 1
    is_round_begun: bool = False
    redis: str | None = field(default=None, repr=False)  # it may hold a password
    workers: int = 1
    is_child_worker: bool = False  # started by another worker, so never the first of a run
    is_called_off: bool = False
    awaits_seeds: bool = False  # from a user's spider, or through Redis

    @classmethod
    def of(cls, given: RefreshOptions) -> Self:
        census, kind = real_census(given.census), "crawl" if isinstance(given, CrawlOptions) else "refresh"
        options = CrawlOptions.given(given.changes()).over(census.options()).undone()
        seeds = read_seeds(options.seed, options.seeds, Columns(options.column))
        return cls(kind, census, options, *seeds, redis=options.redis, workers=options.workers)

    @property
    def shares_the_census(self) -> bool:
        return self.redis is not None

    def recorded_options(self) -> dict[str, object]:
        return super().recorded_options() | {"max_pages": self.options.max_pages}

    def check(self) -> None:
        if not (self.new_seeds or self.census.exists or self.awaits_seeds):
            raise Refused(_NO_SEEDS) if self.kind == "crawl" else self.census.missing()
        if self.options.scope == "web" and not self.options.contact:
            raise Refused(
                "Crawling beyond the seeds' own sites needs --contact URL_OR_EMAIL, so that their owners can reach you."
            )
        if self.workers > 1 and not self.redis:
            raise Refused(
                "Workers share their frontier through Redis. Give --redis URL too, such as redis://localhost."
            )
        if self.options.render != "none":
            self._check_rendering()
        super().check()

    def _check_rendering(self) -> None:
        if self.redis:
            raise Refused(
                "Workers cannot render pages. Run this census without Redis, or give `crawl` --render none with it."
            )
        chromium_path()
        self.alerts += sandbox_alerts()

    def join_the_census(self) -> None:
        old_seeds, forgotten = self._old_seeds(), self.census.forgotten()
        if barred := {seed.url for seed in self.new_seeds if seed.url in forgotten}:
            self.new_seeds = [seed for seed in self.new_seeds if seed.url not in barred]
            note = f"Left out as forgotten: {', '.join(sorted(barred)[:5])}. `forget --undo` lets it in again."
            if not (old_seeds or self.new_seeds):
                raise Refused(note)
            self.alerts.append(note)
        seeds = [*old_seeds, *self.new_seeds]
        if not seeds and not self.awaits_seeds:
            raise Refused(_NO_SEEDS if self.kind == "crawl" else _NO_CRAWL.format(self.census.command("rot")))
        if old_seeds:
            self._join_the_round()
            if self.options.assets and not self.is_child_worker:  # pages of an earlier release name no resources yet
                with parts_kept(self.census.raw):
                    backfill(self.census)
        for seed in {seed.url: seed for seed in seeds if seed.source is not SeedSource.ARRIVAL}.values():
            if seed.has_credentials and origin_of(seed.url) not in self.credentials:
                raise Refused(
                    f"The seed {seed.url} came with a password, which is never stored. Give the seed again: "
                    "with the password, or without it to go on as a visitor."
                )
        known = {seed.url + seed.source: _content(seed) for seed in old_seeds}
        self.new_seeds = [seed for seed in self.new_seeds if known.get(seed.url + seed.source) != _content(seed)]
        self.guard = self._guard(seeds)
        self.sites = Sites(self.census.sites_file)
        self.sites.add_seeds(seeds)
        if self.redis and not self.options.name:  # so that the same command, in any folder, joins the same crawl
            given = sorted({seed.url for seed in seeds if seed.source is not SeedSource.ARRIVAL})
            name = CrawlOptions().over(self.census.options()).name or sha256(" ".join(given).encode()).hexdigest()[:12]
            self.options = self.options.model_copy(update={"name": name})

    def _join_the_round(self) -> None:
        with history_of(self.census) as history:
            last_run = history.last_run()
        if last_run:
            # What a run leaves `waiting` is on hosts that fail or ask for time, which must not hold the others back.
            is_over = last_run["untried"] == 0 or last_run["ending"] == "waiting"
            self.round = last_run["round"] + (self.kind == "refresh" and is_over)
            self.is_round_begun = self.round == last_run["round"]


_NO_SEEDS = "Name a site to start from, such as `webcensus crawl https://example.org/`, or use --seeds FILE."
_NO_CRAWL = "This census holds no crawl to refresh. To check what is left of its imported URLs, run `{}`."


def _content(seed: Seed) -> tuple[object, ...]:
    return seed.is_bare, seed.has_credentials, seed.labels
