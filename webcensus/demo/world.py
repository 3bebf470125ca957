"""The model web. Each page is drawn from its own seed when it is asked for, so a web of any size is cheap."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from webcensus.demo.documents import DAMAGED, report
from webcensus.demo.embeds import file_at
from webcensus.demo.habits import Habit, sites_with_habits
from webcensus.demo.resources import FORBIDDEN, MISSING, Anchor, Document, Page, Redirect, Resource
from webcensus.demo.sites import Site, site_numbered
from webcensus.demo.words import COMMON, NUMERALS, SUBJECTS

PRIVATE = "/private/"
_NUMBERED = re.compile(r"/([a-z]+)/\D*(\d+).*")
_FATES = {"unchanged": 70, "changed": 16, "gone": 6, "moved": 2, "locked": 2, "parent": 4}


@dataclass(frozen=True)
class World:
    seed: int = 1
    size: int = 60  # sites
    age: int = 0  # at 1, pages have changed, gone and appeared, and sites have died and revived
    troubled_every: int = 0  # with 5, every fifth site misbehaves
    has_sound_documents: bool = True
    has_habits: bool = False  # adds the sites of `habits.py`, two of which are endless

    @cached_property
    def sites(self) -> list[Site]:
        plain = [site_numbered(number, self.seed, self.troubled_every) for number in range(self.size)]
        return plain + sites_with_habits(self.size, self.seed) * self.has_habits

    @cached_property
    def site_by_host(self) -> dict[str, Site]:
        return {host: site for site in self.sites for host in site.hosts}

    def seeds(self) -> list[str]:
        return [site.url_of(0) for site in self.sites]

    def resolves(self, host: str) -> bool:
        return host in self.site_by_host and self.site_by_host[host].down_at != self.age

    def is_disallowed(self, host: str, path: str) -> bool:
        return self.site_by_host[host].has_robots and path.startswith(PRIVATE)

    def sitemap_of(self, site: Site) -> list[str]:
        return [site.url_of(page) for page in (0, *range(site.size, site.size + site.orphans))] * bool(site.orphans)

    def resource(self, host: str, path: str) -> Resource:
        site = self.site_by_host[host]
        if host == site.name != site.home_host:
            return Redirect(f"http://{site.home_host}{path}")
        if path == "/robots.txt" and site.has_robots:
            sitemap = f"Sitemap: http://{site.home_host}/sitemap.xml\n" * bool(site.orphans and not site.habit)
            return Document(200, "text/plain", f"User-agent: *\nDisallow: {PRIVATE}\n{sitemap}".encode())
        if path == "/sitemap.xml" and site.orphans:
            entries = "".join(f"<url><loc>{url}</loc></url>" for url in self.sitemap_of(site))
            return Document(200, "application/xml", f"<urlset>{entries}</urlset>".encode())
        if path.startswith(("/assets/", "/picture.png")):
            return file_at(site, path, self.seed) or MISSING
        if site.habit:
            return Habit(site, self.sites[self.size], self.seed, self.age).resource(path)
        match = _NUMBERED.fullmatch(path)
        folder, number = (match[1], int(match[2])) if match else ("", 0)
        if f"http://{host}{path}" == site.url_of(number) and number < site.size + site.orphans:
            return self._aged(site, number)
        return self._special(site, folder, number)

    def _special(self, site: Site, folder: str, number: int) -> Resource:
        match folder:
            case "old":
                return Redirect(site.url_of(number))
            case "older":
                return Redirect(f"http://{site.home_host}/{'old' if number % 2 else 'missing'}/{number}", 302)
            case "out":
                return Redirect(self.sites[number % self.size].url_of(0), 302)
            case "members":
                return FORBIDDEN
            case "files":
                return report(site, number, self.sites[number % self.size]) if self.has_sound_documents else DAMAGED
            case "print" | "private":
                return self._page(site, number % site.size, is_copy=True)
            case "news" if self.age:
                return Page(("news", "of", site.subject, f"item{number}"), title=("News",), has_doctype=True)
        return MISSING

    def _aged(self, site: Site, number: int) -> Resource:
        page = self._page(site, number)
        random = Random(f"{self.seed} fate {site.number} {number}")
        fate = random.choices(list(_FATES), list(_FATES.values()))[0] if self.age else "unchanged"
        if fate == "parent" and page.is_html:
            url = f"http://{site.home_host}/news/{number}"
            return replace(page, anchors=(*page.anchors, Anchor(url, url, "news")))
        if fate == "changed":
            return replace(page, tokens=(*page.tokens, "revised"))
        others: dict[str, Resource] = {
            "gone": MISSING,
            "moved": Redirect(site.url_of(0)),
            "locked": FORBIDDEN,
        }
        return others.get(fate, page) if number else page

    def _page(self, site: Site, number: int, *, is_copy: bool = False) -> Page:
        random, topic = Random(f"{self.seed} page {site.number} {number}"), SUBJECTS[site.subject]
        length = min(int(random.lognormvariate(5.3, 1.1)) + 12, 20_000)
        tokens = tuple(random.choices([*topic, *COMMON, *NUMERALS], k=length))
        charset = "windows-1252" if site.number % 9 == 8 else "utf-8"
        if site.is_plain_text(number):
            return Page(tokens, is_html=False, charset=charset)
        anchors = self._anchors(site, number, random)
        return Page(
            tokens,
            title=tuple(random.choices(topic, k=3)) * (random.random() < 0.88),
            anchors=tuple(replace(each, href=each.url) for each in anchors) if is_copy else anchors,
            images=min(int(random.paretovariate(0.9)) - 1, 300),
            has_doctype=random.random() < 0.6,
            has_form=random.random() < 0.15,
            language={"FR": "fr", "DE": "de", "JP": "ja"}.get(site.country or "", "en"),
            charset=charset,
        )

    def _anchors(self, site: Site, number: int, random: Random) -> tuple[Anchor, ...]:
        extras = min(int(2 * random.paretovariate(1.3)) - 1, 200) if random.random() < 0.8 else 0
        urls = [
            *map(site.url_of, site.children_of(number)),
            *(self._target(site, random) for _ in range(extras)),
        ]
        origin = f"http://{site.host_of(number)}"
        anchors = [
            Anchor(
                url.removeprefix(origin) + "#part" * (random.random() < 0.1),
                url,
                random.choice(SUBJECTS[site.subject]),
            )
            for url in urls
        ]
        return (*anchors, Anchor("#top", site.url_of(number), "top")) if random.random() < 0.1 else tuple(anchors)

    def _target(self, site: Site, random: Random) -> str:
        # Low numbers are drawn far more often, which gives pages and sites their heavy-tailed in-degrees.
        page = int(site.size * random.random() ** 3)
        other = self.sites[int(self.size * random.random() ** 3)] if site.cites_others else site
        home, outsider = f"http://{site.home_host}", int(random.paretovariate(0.8)) % 1000
        choices = {
            site.url_of(page): 46.0,
            f"{home}/old/{page}": 3,
            f"{home}/older/{page}": 1.5,
            f"{home}/missing/{page}.html": 2,
            f"{home}/members/{page}": 1,
            f"{home}/files/report-{page}.pdf": 3,
            f"{home}/print/{page}": 1,
            f"{home}{PRIVATE}{page}.html": 1.5,
            f"{home}/out/{other.number}": 2,
            f"mailto:office@{site.name}": 1.5,
        }
        choices[other.url_of(int(other.size * random.random() ** 6))] = 26 if site.cites_others else 46
        choices[f"http://{other.name}/"] = 4
        choices[f"http://www.elsewhere-{outsider}.example/"] = 7 * site.cites_others
        return random.choices(list(choices), list(choices.values()))[0]
