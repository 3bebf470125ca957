"""What a faultless crawler would hold after a round, found by asking the generator and not a server."""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from functools import cached_property

from webcensus.demo.documents import Pdf
from webcensus.demo.resources import Page, Redirect
from webcensus.demo.world import World


def host_and_path(url: str) -> tuple[str, str]:
    """The generator writes only `http://HOST/PATH` and `mailto:`, which has no host."""
    if url.startswith("mailto:"):
        return "", ""
    host, slash, path = url.removeprefix("http://").partition("/")
    return host, slash + path


@dataclass
class Survey:
    world: World
    known: set[str] = field(default_factory=set)
    connected_hosts: set[str] = field(default_factory=set)
    pages: dict[str, Page] = field(default_factory=dict)  # as last seen
    documents: dict[str, Pdf] = field(default_factory=dict)
    redirects: dict[str, str] = field(default_factory=dict)
    answers: dict[str, int | str] = field(default_factory=dict)  # a status, `no name` or `disallowed`
    unfollowed: dict[str, str] = field(default_factory=dict)  # known URLs that are not to be asked for, and why

    @cached_property
    def originals(self) -> dict[str, str]:
        """For each copy, the page that counts: the declared canonical, else one with no query, else the shortest."""
        alike = defaultdict(list)
        for url, page in self.pages.items():
            if not page.uncounted:
                alike[self.site_of(url), page.title, page.shown].append(url)
        found: dict[str, str] = {}
        for urls in alike.values():
            declared = {self.pages[url].canonical for url in urls}
            first, *copies = sorted(urls, key=lambda url: (url not in declared, "?" in url, len(url), url))
            found |= dict.fromkeys(copies, first)
        return found

    @cached_property
    def counted(self) -> dict[str, Page]:
        return {url: page for url, page in self.pages.items() if not self.uncounted_reason(url)}

    def uncounted_reason(self, url: str) -> str | None:
        return "copy" if url in self.originals else self.pages[url].uncounted

    def is_dead(self, url: str) -> bool:
        is_soft = url in self.pages and self.pages[url].uncounted == "soft_404"
        return is_soft or self.answers.get(url) in (404, "no name")

    def site_of(self, url: str) -> str | None:
        host = host_and_path(url)[0]
        site = self.world.site_by_host.get(host)
        return site.name if site else host.removeprefix("www.") or None

    def is_in_scope(self, url: str) -> bool:
        return host_and_path(url)[0] in self.world.site_by_host

    def end_of(self, url: str) -> str:
        while url in self.redirects:
            url = self.redirects[url]
        return url

    def page_of(self, url: str) -> str:
        """What a link to it is a link to."""
        return self.originals.get(end := self.end_of(url), end)


def survey(world: World, earlier: Survey | None = None) -> Survey:
    earlier = earlier or Survey(world)
    found = Survey(world, {*earlier.known, *world.seeds()}, set(earlier.connected_hosts))
    found.unfollowed |= earlier.unfollowed
    queue = deque(found.known)
    while queue:
        url = queue.popleft()
        if found.is_in_scope(url) and url not in found.unfollowed:
            leads = set(_visit(found, url, earlier)) - found.known
            found.known |= leads
            queue += leads
    return found


def _visit(found: Survey, url: str, earlier: Survey) -> list[str]:
    world, (host, path) = found.world, host_and_path(url)
    if not world.resolves(host):
        found.answers[url] = "no name"
        return []
    found.connected_hosts.add(host)
    if world.is_disallowed(host, path):
        found.answers[url] = "disallowed"
        return []
    leads = world.sitemap_of(world.site_by_host[host]) if path == "/" else []
    resource = world.resource(host, path)
    found.answers[url] = 200 if isinstance(resource, Page) else resource.status
    if isinstance(resource, Redirect):
        found.redirects[url] = resource.url
        return [*leads, resource.url]
    if isinstance(resource, Page):
        found.pages[url] = resource
        found.unfollowed |= {anchor.url: anchor.unfollowed for anchor in resource.anchors if anchor.unfollowed}
        return [*leads, *(anchor.url for anchor in resource.anchors)]
    if isinstance(resource, Pdf):
        found.documents[url] = resource
        return [*leads, *resource.links]
    if resource.status == 403 and url in earlier.pages:  # a locked door does not remove a page
        found.pages[url] = earlier.pages[url]
    return leads
