"""The model web years after it was archived, with every fate planted and a known half-life."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from webcensus.demo.resources import FORBIDDEN, MISSING, Anchor, Document, Page, Redirect, Resource
from webcensus.demo.sites import Site, site_numbered
from webcensus.demo.world import World

SITE_HALF_LIFE, PAGE_HALF_LIFE = 12.0, 6.0
DEEP_LINK_HALF_LIFE = 1 / (1 / SITE_HALF_LIFE + 1 / PAGE_HALF_LIFE)
_OLDEST = 8
_PAGES_A_SITE = 8
_TROUBLES = {3: "slow", 13: "silent", 23: "failing", 33: "throttling"}

VERDICTS = (
    dict.fromkeys(("unchanged", "edited", "rewritten", "redirected", "slow"), "alive")
    | dict.fromkeys(("missing", "relocated", "soft", "sent_home", "parked", "no_host"), "dead")
    | dict.fromkeys(("forbidden", "login", "disallowed", "throttling"), "blocked")
    | dict.fromkeys(("silent", "failing"), "unknown")
)


@dataclass(frozen=True)
class OldPage:
    url: str
    age: int  # in years
    page: Page
    fate: str
    new_url: str  # where it lives if it was redirected or relocated


@dataclass(frozen=True)
class DecayedWorld(World):
    prefix: str = ""  # of its sites' names, to tell them from those of a world that is still alive

    @cached_property
    def sites(self) -> list[Site]:
        """Small, and on one host each. Nobody should wait for many pages of a troubled one."""
        sites = (site_numbered(number, self.seed, 0) for number in range(self.size))
        sites = (replace(site, name=self.prefix + site.name) for site in sites)
        return [
            replace(site, size=1 if trouble else min(site.size, _PAGES_A_SITE), down_at=None, trouble=trouble)
            for site in sites
            for trouble in [_TROUBLES.get(site.number)]
        ]

    @cached_property
    def old_pages(self) -> dict[str, OldPage]:
        return {old.url: old for site in self.sites for old in self._old_pages_of(site)}

    @cached_property
    def moved_pages(self) -> dict[str, OldPage]:
        return {old.new_url: old for old in self.old_pages.values() if old.fate in ("redirected", "relocated")}

    def resolves(self, host: str) -> bool:
        return host in self.site_by_host and self._fate_of(self.site_by_host[host]) != "no_host"

    def resource(self, host: str, path: str) -> Resource:
        site, url = self.site_by_host[host], f"http://{host}{path}"
        fate = self._fate_of(site)
        if path == "/robots.txt":
            return Document(200, "text/plain", b"User-agent: *\nDisallow: /") if fate == "disallowed" else MISSING
        if fate == "parked":
            return Page(tuple(f"The domain {site.name} is for sale".split()), title=(site.name,))
        if path == "/login":
            return Document(body=b"<title>Sign in</title><form><input name=user><input type=password></form>")
        if url in self.moved_pages:
            return self.moved_pages[url].page
        old = self.old_pages.get(url)
        return self._answer(site, old, path) if old else self._absent(site, path)

    def _answer(self, site: Site, old: OldPage, path: str) -> Resource:
        page = old.page
        answers: dict[str, Resource] = {
            "unchanged": page,
            "slow": page,
            "edited": replace(page, tokens=(*page.tokens, "revised"), anchors=(Anchor("/", site.url_of(0), "home"),)),
            "rewritten": replace(page, tokens=self._page(site, 1000 + len(page.tokens)).tokens),
            "redirected": Redirect(old.new_url),
            "forbidden": FORBIDDEN,
            "login": Redirect(f"http://{site.home_host}/login", 302),
        }
        return answers.get(old.fate) or self._absent(site, path)

    def _absent(self, site: Site, path: str) -> Resource:
        match self._way_to_say_absent(site):
            case "soft":
                return Page(tuple(f"Sorry, there is nothing at {path} on our server".split()), title=("Oops",))
            case "sent_home":
                return Redirect(site.url_of(0), 302)
        return MISSING

    def _way_to_say_absent(self, site: Site) -> str:
        return ("missing", "missing", "soft", "missing", "sent_home")[site.number % 5]

    def _age_of(self, site: Site) -> int:
        return site.number % _OLDEST + 1

    def _fate_of(self, site: Site) -> str | None:
        random = Random(f"{self.seed} decay {site.number}")
        if site.trouble:
            return site.trouble
        if random.random() < 0.03:
            return "disallowed"
        return random.choice(("no_host", "parked")) if _dies(random, self._age_of(site), SITE_HALF_LIFE) else None

    def _old_pages_of(self, site: Site) -> Iterator[OldPage]:
        age, site_fate = self._age_of(site), self._fate_of(site)
        for number in range(site.size):
            random = Random(f"{self.seed} decay {site.number} {number}")
            fate = random.choices(("unchanged", "edited", "rewritten", "redirected"), (4, 3, 2, bool(number)))[0]
            if number and _dies(random, age, PAGE_HALF_LIFE):
                fate = self._way_to_say_absent(site)
                fate = "relocated" if fate == "missing" and random.random() < 0.4 else fate
            if number and random.random() < 0.04:  # whether or not it lives, so that these hide neither kind
                fate = random.choice(("forbidden", "login"))
            new_url = f"http://{site.home_host}/archive/item-{number}.html"
            yield OldPage(site.url_of(number), age, self._page(site, number), site_fate or fate, new_url)


def _dies(random: Random, age: float, half_life: float) -> bool:
    return random.expovariate(math.log(2) / half_life) < age
