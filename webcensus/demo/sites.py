"""The sites of the model web, and how their pages are named."""

from dataclasses import dataclass
from random import Random

from webcensus.demo.words import COLOURS, ENDINGS, SUBJECTS

TROUBLES = (
    "slow", "silent", "endless_paths", "endless_calendar", "endless_body", "looping", "failing", "throttling",
    "dropping", "robots_failing",
)  # fmt: skip
FAN_OUT = 6
_LARGEST = 20_000


@dataclass(frozen=True)
class Site:
    number: int
    name: str
    sector: str
    country: str | None
    subject: str
    size: int  # pages that links lead to
    orphans: int  # pages that only the sitemap names
    cites_others: bool
    has_robots: bool
    down_at: int | None  # the age at which its names do not resolve
    trouble: str | None
    habit: str | None = None

    @property
    def home_host(self) -> str:
        return self.name if self.name.endswith(".github.io") else f"www.{self.name}"

    @property
    def hosts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.home_host, self.name, self.host_of(4))))

    def host_of(self, page: int) -> str:
        return f"docs.{self.name}" if self.size > 40 and page % 5 == 4 else self.home_host

    def children_of(self, page: int) -> range:
        return range(min(page * FAN_OUT + 1, self.size), min((page + 1) * FAN_OUT + 1, self.size))

    def is_plain_text(self, page: int) -> bool:
        return page % 13 == 12 and not self.children_of(page)

    def path_of(self, page: int) -> str:
        if page == 0:
            return "/"
        word = SUBJECTS[self.subject][page % 7]
        ending = ".txt" if self.is_plain_text(page) else ("/", ".html", ".html", ".php", "", ".htm")[page % 6]
        return f"/{self.subject}/{word if word.isascii() else 'page'}-{page}{ending}"

    def url_of(self, page: int) -> str:
        return f"http://{self.host_of(page)}{self.path_of(page)}"


def site_numbered(number: int, seed: int, troubled_every: int) -> Site:
    random = Random(f"{seed} site {number}")
    ending, sector, country, _ = random.choices(ENDINGS, [weight for *_, weight in ENDINGS])[0]
    subject = random.choice(list(SUBJECTS))
    has_robots = random.random() < 0.6
    is_troubled = troubled_every and number % troubled_every == troubled_every - 1
    return Site(
        number=number,
        name=f"{random.choice(COLOURS)}-{subject}-{number}.{ending}",
        sector=sector,
        country=country,
        subject=subject,
        size=min(int(5 * random.paretovariate(1.15)), _LARGEST),
        orphans=random.choice((0, 0, 1, 3)) * has_robots,
        cites_others=random.random() < 0.7,
        has_robots=has_robots,
        down_at=None if is_troubled else {7: 1, 13: 0}.get(number % 20),
        trouble=TROUBLES[number // troubled_every % len(TROUBLES)] if is_troubled else None,
    )
