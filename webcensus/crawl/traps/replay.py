"""Find the traps among stored pages that no crawl judged, and the pages that only fill a trap."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from webcensus.crawl.fingerprints import Fingerprints
from webcensus.crawl.traps.evidence import IDLE_SHARE, LEAST_SAMPLE, SUSPECT_FROM, Evidence, Template
from webcensus.crawl.traps.memories import Memories
from webcensus.crawl.traps.novelty import Memory, Novelty
from webcensus.crawl.traps.rows import Cut
from webcensus.crawl.traps.templates import pattern_of
from webcensus.store.rows import Capture
from webcensus.web.links import INVALID
from webcensus.web.urls import host_of

# A crawl samples a suspect at length, in case it ends. One that was left with URLs unread did not.
_PATIENCE_IF_UNREAD = SUSPECT_FROM + LEAST_SAMPLE + IDLE_SHARE


def traps_among(pages: Iterable[Capture], is_held: Callable[[str], bool]) -> Iterator[Cut]:
    """`pages` come host by host, in the order in which they were captured."""
    for host, of_host in groupby(pages, lambda page: host_of(page.url)):
        evidence, seen, vouched = Evidence(host, Memories()), Fingerprints(), Fingerprints()
        traps, unread = list[Template](), set[Template]()
        for page in of_host:
            seen.add(hash(page.url))
            urls = [link.url for link in page.links if link.kind != INVALID and host_of(link.url) == host]
            new = [url for url in urls if seen.add(hash(url))]
            if evidence.observe(page.url, page, new, is_bred=hash(page.url) not in vouched):
                for url in urls:
                    vouched.add(hash(url))
            unread.update(evidence.template_for(url, is_bred=True) for url in new if not is_held(url))
            traps += evidence.traps(evidence.templates.values())
        for trap in traps + evidence.traps(unread, _PATIENCE_IF_UNREAD):
            yield Cut(host, pattern_of(trap.name), trap.example, trap.requests, template=trap.name)


def without_own_text(passes: Sequence[Iterable[Capture]]) -> set[str]:
    """The URLs of pages that say nothing new in one of the passes, which go through them in opposite orders."""
    barren = set[str]()
    for pages in passes:
        for host, of_host in groupby(pages, lambda page: host_of(page.url)):
            memory = Memory(host, Memories())
            barren.update(page.url for page in of_host if memory.read(page.url, page, page.body or b"") is Novelty.NONE)
    return barren
