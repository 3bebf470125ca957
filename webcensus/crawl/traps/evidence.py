"""What each template of one host has brought, and when that makes it a trap. Crawls and builds both judge by this.

A page is barren if it brings no new text and leads to no page that does. A URL is bred if no page with text of its
own, no sitemap and no seed vouches for it. A trap is a template whose barren pages keep giving new URLs.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from webcensus.crawl.traps.memories import Memories
from webcensus.crawl.traps.novelty import Memory, Novelty
from webcensus.crawl.traps.templates import broad_template_of, template_of
from webcensus.store.rows import Capture
from webcensus.web.links import INVALID
from webcensus.web.outcomes import Outcome
from webcensus.web.urls import host_of

GRACE = 20  # answers from a host before any is judged; most hosts never get this far
SUSPECT_FROM = 12  # barren answers in a row
LEAST_SAMPLE = 8
PATIENCE = 280  # barren answers from a host's suspects, enough to get to the end of a dull listing of 200 pages
_PATIENCE_WITH_HUBS = 120  # a random sample of a space that multiplies tells sooner than a walk along a chain
_WORD_WORTH = 4  # barren answers that one new word makes up for
_BREEDING_SHARE = 0.3
IDLE_SHARE = 60  # the most of the patience that a template uses up without breeding
_UNPROVEN_TEMPLATES = 8
HUB_LINKS = 3  # new URLs that breed in their turn; a chain has one or two, and filters have many
_FEW_LINKS = 8  # a page with more new URLs may be a filter's, whatever teasers it shows
_TRUSTED_FROM, _READ_EVERY = 24, 8  # reading costs a tenth of a crawl, so a proven template is only spot-checked
_FEEDS = ("calendar", "xml", "json", "/css", "javascript")


@dataclass(slots=True, eq=False)
class Template:
    name: str
    example: str
    requests: int = 0
    barren: int = 0  # lately; what a page brings takes from it
    textless: int = 0  # the same, with no regard to where pages lead
    breeders: int = 0  # of the barren pages, those that gave new URLs
    since_bred: int = 0
    texts_in_a_row: int = 0
    offered: int = 0  # URLs, by pages without text
    hub_pages: int = 0
    is_proven: bool = False
    is_cut: bool = False
    sources: set[str] = field(default_factory=set)  # the templates whose barren pages gave it URLs

    @property
    def is_suspect(self) -> bool:
        return self.barren >= SUSPECT_FROM

    @property
    def is_breeding(self) -> bool:
        return self.breeders >= _BREEDING_SHARE * self.barren and self.since_bred < SUSPECT_FROM

    @property
    def is_hub(self) -> bool:
        return self.hub_pages >= max(3, self.requests / 5)

    def credit(self, answers: int) -> None:
        self.barren = max(self.barren - answers, 0)
        self.breeders = min(self.breeders, self.barren)

    def credit_text(self) -> None:
        """Filters show the same things in ever new sets, so among their pages a find clears less."""
        self.credit(_WORD_WORTH if self.is_hub else self.barren)


class Evidence:
    def __init__(self, host: str, memories: Memories) -> None:
        self.templates: dict[str, Template] = {}
        self._host, self._memory = host, Memory(host, memories)
        self._unproven: set[Template] = set()  # without text, they gave URLs to others that have none

    def template_for(self, url: str, *, is_bred: bool) -> Template:
        name = template_of(url)
        known = self.templates.get(name)
        if is_bred and len(self._unproven) >= _UNPROVEN_TEMPLATES and not (known and known.requests):
            name = broad_template_of(url)
        return self.templates.get(name) or self.templates.setdefault(name, Template(name, url))

    def observe(self, url: str, answer: Capture, new_urls: Sequence[str], *, is_bred: bool) -> bool:
        """Take in the answer that `url` ended in, which gave `new_urls`. True if it vouches for its links."""
        template = self.template_for(url, is_bred=is_bred)
        template.requests += 1
        novelty = self._novelty(template, answer)
        template.texts_in_a_row = template.texts_in_a_row + 1 if novelty is Novelty.TEXT else 0
        new_urls = [each for each in new_urls if host_of(each) == self._host]
        targets = [self.template_for(each, is_bred=True) for each in new_urls]
        template.hub_pages += (
            sum(each is template or each.hub_pages + each.breeders > 0 for each in targets) >= HUB_LINKS
        )
        if novelty is Novelty.TEXT:
            self._unproven.discard(template)
            template.is_proven, template.textless = True, 0
            if is_bred or not template.is_suspect:  # an article is no excuse for the filters that share its shape
                template.credit_text()
            return len(new_urls) <= _FEW_LINKS and sum(_is_variant(each, url) for each in new_urls) <= HUB_LINKS
        leads_to_text, may_lead_to_text = self._leads(template, answer, set(new_urls))
        template.textless = max(template.textless + (-_WORD_WORTH if novelty is Novelty.WORD else 1), 0)
        if leads_to_text:
            template.credit_text()
        elif may_lead_to_text or novelty is Novelty.WORD:
            template.credit(_WORD_WORTH)
        else:
            template.barren, template.breeders = template.barren + 1, template.breeders + bool(new_urls)
        template.since_bred = 0 if new_urls else template.since_bred + 1
        template.example = url
        for target in targets:
            target.offered += 1
            target.sources.add(template.name)
            if not target.is_proven and not template.is_proven:
                self._unproven.add(template)
        return False

    def traps(self, waiting: Collection[Template], patience: int = PATIENCE) -> list[Template]:
        """The new ones: suspects that breed and have URLs `waiting` when patience ends, and those that they feed."""
        suspects = [each for each in self.templates.values() if each.is_suspect and not each.is_cut]
        if sum(each.barren if each.is_breeding else min(each.barren, IDLE_SHARE) for each in suspects) >= patience:
            tried = suspects
        elif sum(each.barren for each in suspects if each.is_hub) >= _PATIENCE_WITH_HUBS:
            tried = [each for each in suspects if each.is_hub or not each.is_breeding]
        else:
            return []
        sampled = [each for each in tried if each.barren >= SUSPECT_FROM + LEAST_SAMPLE]
        breeding = {each.name for each in sampled if each.is_breeding}
        if not any(each.name in breeding for each in waiting):
            return []
        traps = [each for each in sampled if each.name in breeding or each.sources & breeding]
        for each in traps:
            each.is_cut = True
        return traps

    def _novelty(self, template: Template, answer: Capture) -> Novelty:
        if not (answer.is_page or answer.text):
            is_file = answer.outcome is Outcome.OK and not any(kind in (answer.media_type or "") for kind in _FEEDS)
            return Novelty.TEXT if is_file else Novelty.NONE
        if template.texts_in_a_row >= _TRUSTED_FROM and template.texts_in_a_row % _READ_EVERY:
            return Novelty.TEXT
        return self._memory.read(answer.url, answer, answer.body or b"")

    def _leads(self, template: Template, page: Capture, new_urls: set[str]) -> tuple[bool, bool]:
        """Whether it is the first of its kind to link to a page of a template with text; and to one yet untried."""
        does = may = False
        # A second listing is worth reading to its end. Each set of filters is not, though it has its own template.
        family = "" if template.is_hub or len(new_urls) >= HUB_LINKS else template.name
        for link in page.links:
            if link.kind == INVALID or link.is_nofollow or not host_of(link.url):
                continue
            if host_of(link.url) != self._host:
                may |= self._memory.is_new(link.url.partition("?")[0])  # share buttons differ only in the query
            elif self._memory.is_new((family, link.url)):
                target = self.template_for(link.url, is_bred=True)
                if target is not template and target.textless < SUSPECT_FROM:
                    does, may = does or target.is_proven, may or (link.url in new_urls and target.offered < GRACE)
        return does, may


def _is_variant(url: str, of: str) -> bool:
    return url.startswith(of.partition("?")[0]) or broad_template_of(url) == broad_template_of(of)
