"""The model web with a rare subject planted in it, for a live search to find.

No URL gives the subject away. Only some links to it say so, and other pages and links use its words in passing.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from webcensus.demo.resources import Anchor, Page
from webcensus.demo.sites import Site
from webcensus.demo.words import COMMON
from webcensus.demo.world import World

QUERY = "origami crane"
_WORDS = ("origami", "crane", "crease", "pleat", "paper", "kusudama")  # model-labelled
_SITES, _SECTION = 6, range(7, 19)  # the pages two clicks from home, under its first two links
_TELLING = 0.6  # of the links to the subject; one in three of these has a word of the query
_CITING, _MENTIONING = 0.01, 0.02  # of the other pages
_MISLEADING = 0.01  # of the other links


@dataclass(frozen=True)
class PlantedWorld(World):
    size: int = 400

    @cached_property
    def planted(self) -> list[str]:
        roomy = [site for site in self.sites if site.size >= _SECTION.stop and site.down_at is None]
        chosen = Random(f"{self.seed} planted").sample(roomy, min(_SITES, len(roomy)))
        return [site.url_of(number) for site in chosen for number in _SECTION]

    def _page(self, site: Site, number: int, *, is_copy: bool = False) -> Page:
        page, random = super()._page(site, number, is_copy=is_copy), Random(f"{self.seed} plant {site.number} {number}")
        if site.url_of(number) in self.planted:
            tokens = tuple(random.choices([*_WORDS, *COMMON], k=len(page.tokens)))
            page = replace(page, tokens=tokens, title=tuple(random.choices(_WORDS, k=len(page.title))))
            cited = random.sample(self.planted, random.randrange(4))
        else:
            page = replace(page, tokens=page.tokens + (random.choice(_WORDS),) * (random.random() < _MENTIONING))
            cited = random.sample(self.planted, random.random() < _CITING)
        if not page.is_html:
            return page
        anchors = [*page.anchors, *(Anchor(url, url, "more") for url in cited)]
        return replace(page, anchors=tuple(self._worded(anchor, random) for anchor in anchors))

    def _worded(self, anchor: Anchor, random: Random) -> Anchor:
        chance = _TELLING if anchor.url in self.planted else _MISLEADING
        return replace(anchor, word=random.choice(_WORDS)) if random.random() < chance else anchor
