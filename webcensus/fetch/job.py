"""What the user asked of one run, checked before anything is landed or fetched."""

from dataclasses import dataclass, field, replace
from ipaddress import ip_network

from webcensus.fetch.options import FetchOptions
from webcensus.fetch.proxies import Proxies
from webcensus.options import Mark
from webcensus.store.census import Census
from webcensus.store.history import history_of
from webcensus.store.losses import Loss, check_is_whole, check_none, named, take_stock
from webcensus.store.options import Options
from webcensus.store.rows import Seed, SeedSource
from webcensus.web.addresses import Guard
from webcensus.web.urls import host_of, port_of


@dataclass
class Job:
    kind: str
    census: Census
    options: FetchOptions
    new_seeds: list[Seed] = field(default_factory=list)
    credentials: dict[str, tuple[str, str]] = field(default_factory=dict, repr=False)  # by origin
    warnings: list[str] = field(default_factory=list)
    round: int | None = None
    is_direct: bool = False  # whether to pass over any proxy
    alerts: list[str] = field(default_factory=list)  # on the state of the census
    lost: list[Loss] = field(default_factory=list)  # the parts that this run makes good
    guard: Guard = field(default_factory=Guard)

    @property
    def proxies(self) -> Proxies:
        return Proxies(is_off=self.is_direct or self.census.names_file.exists())

    def lasting_options(self) -> Options:
        """A check's pace and its allowed networks must not become those of a later crawl."""
        return self.census.options() if self.round is None else self.census.options().updated(self.options)

    def recorded_options(self) -> dict[str, object]:
        return self.census.options().model_dump() | self.options.marked(Mark.LASTING)

    def check(self) -> None:
        """What can be told before the census is held."""
        self.proxies.check()

    def check_the_parts(self) -> None:
        """Only a crawl or a refresh can go on without a part, and fetches it again."""
        if self.shares_the_census:  # Redis would take the lost pages for done, and other workers may be landing parts
            check_is_whole(self.census)
            return
        mended, losses = take_stock(self.census)
        ours = [loss for loss in losses if self.kind in ("crawl", "refresh") and loss.command in ("crawl", self.kind)]
        if not ours:
            check_none(self.census, losses)
        self.lost = ours
        self.alerts += [*mended, *named(losses), *["What is lost of the crawl will be fetched again."] * bool(ours)]

    def join_the_census(self) -> None:
        """Take up what earlier runs landed. The caller holds the census."""
        self.guard = self._guard([*self._old_seeds(), *self.new_seeds])

    @property
    def shares_the_census(self) -> bool:
        return False

    def trust(self, seeds: list[Seed]) -> None:
        """Seeds that were given to another worker of this crawl."""
        self.guard = replace(self.guard, typed=self.guard.typed | _typed_endpoints(seeds))

    def _old_seeds(self) -> list[Seed]:
        if not self.census.parts("runs"):
            return []
        with history_of(self.census) as history:
            return history.seeds()

    def _guard(self, seeds: list[Seed]) -> Guard:
        return Guard(tuple(map(ip_network, self.options.allow_network)), _typed_endpoints(seeds))


def _typed_endpoints(seeds: list[Seed]) -> frozenset[tuple[str, int]]:
    typed = [seed for seed in seeds if seed.source is SeedSource.TYPED]
    urls = [seed.url for seed in typed] + [seed.url.replace("https", "http", 1) for seed in typed if seed.is_bare]
    return frozenset((host_of(url), port_of(url)) for url in urls)
