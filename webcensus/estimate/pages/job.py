"""What the user asked of a page sample, and the pages that it draws from the last build."""

from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple, Self

from webcensus.errors import Refused
from webcensus.estimate.pages.options import PageSampleOptions
from webcensus.fetch.job import Job
from webcensus.render.chromium import chromium_path, sandbox_alerts
from webcensus.store.census import real_census
from webcensus.store.publish import has_counted_pages, open_published
from webcensus.web.scope import Scope

# An archive's pages are no part of the frame: it says how they were, and not that they still are.
_DRAW = """
    select url, site, count(*) over (partition by site) as site_pages, count(*) over () as frame from pages
    where is_counted and is_in_scope
        and url in (select url from fetches semi join (from runs where kind in ('crawl', 'refresh')) using (run_id))
    order by md5($seed || ' ' || url)
    limit $size
"""


class DrawnPage(NamedTuple):
    position: int  # in the draw, from 1
    url: str
    site: str
    site_pages: int


@dataclass
class PageSampleJob(Job):
    options: PageSampleOptions
    _: KW_ONLY
    random_seed: int
    frame: int = 0
    drawn: list[DrawnPage] = field(default_factory=list, repr=False)
    scope: Scope = field(default_factory=lambda: Scope("site"))

    @classmethod
    def of(cls, given: PageSampleOptions) -> Self:
        census = real_census(given.census)
        return cls("sample-pages", census, given.over(census.options()), random_seed=given.sampling_seed())

    def recorded_options(self) -> dict[str, object]:
        own = {"size": len(self.drawn), "frame": self.frame, "random_seed": self.random_seed}
        return super().recorded_options() | own

    def check(self) -> None:
        chromium_path()
        with open_published(self.census) as warehouse:
            if not has_counted_pages(warehouse):
                raise Refused(f"An earlier version built this census. Run `{self.census.command('build')}` first.")
        self.alerts += sandbox_alerts()
        super().check()

    def join_the_census(self) -> None:
        super().join_the_census()
        with open_published(self.census) as warehouse:
            rows = warehouse.execute(_DRAW, {"seed": str(self.random_seed), "size": self.options.size}).fetchall()
        if not rows:
            raise Refused(
                f"The last build of {self.census.shown} holds no counted page of a crawl. Crawl first; "
                "to check an archive's URLs, use `webcensus rot`."
            )
        self.frame = rows[0][-1]
        self.drawn = [DrawnPage(position, *row[:-1]) for position, row in enumerate(rows, 1)]
        lasting = self.census.options()
        self.scope = Scope(lasting.scope, lasting.within, (seed.url for seed in self._old_seeds()))

    def unknown(self, urls: list[str]) -> list[str]:
        """Those in scope that the census has never heard of, in their order."""
        with open_published(self.census) as warehouse:
            known = {
                url
                for (url,) in warehouse.execute(
                    "select url from urls where url in (select unnest(?::varchar[]))", [urls]
                ).fetchall()
            }
        return [url for url in urls if url not in known and url in self.scope]
