"""Land a finished crawl of the model web in bulk, without serving or parsing it.

Sites, hosts, URLs, words and the laws of page length and links are the model web's. Two things are set as in Bray's
census. A page has 20 links on average. And most known URLs were never fetched: they lie on outside sites, or on the
largest sites beyond the cap on pages a site, which is the lowest that gives the pages asked for.
"""

import shutil
from bisect import bisect_left
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from webcensus.demo.documents import Pdf
from webcensus.demo.resources import Document, Redirect
from webcensus.demo.sites import Site
from webcensus.demo.words import COMMON, NUMERALS, SUBJECTS
from webcensus.demo.world import PRIVATE, World
from webcensus.store.census import Census
from webcensus.store.options import Options
from webcensus.store.parts import write_part
from webcensus.store.rows import Seed, SeedSource, now
from webcensus.store.runs import Run
from webcensus.store.schemas import SCHEMAS
from webcensus.web.page_fields import READER_VERSION

LINKS_A_PAGE = 20
_OUTSIDERS = 1000
_GROUP_ROWS, _PART_ROWS = 4000, 32_000  # about as a crawl leaves them
_SCHEMA = SCHEMAS["captures"]
_LINK = _SCHEMA.field("links").type.value_type

_TOPIC_WORDS = len(SUBJECTS["law"])
_TOKENS_A_SUBJECT = _TOPIC_WORDS + len(COMMON) + len(NUMERALS)
_TOKENS = pa.array([token for topic in SUBJECTS.values() for token in (*topic, *COMMON, *NUMERALS)])
_ODD_PATHS = (
    "/old/{}", "/files/report-{}.pdf", "/missing/{}.html", "/out/{}", "/older/{}", PRIVATE + "{}.html", "/members/{}",
)  # fmt: skip
# Where the links of a site that cites others lead. The rest keep theirs at home.
_OWN_PAGE, _OWN_ODDITY, _MAIL, _OTHER_PAGE, _UNFETCHED = range(5)
_SHARES = (0.25, 0.14, 0.015, 0.16, 0.435)

Numbers = NDArray[np.int64]


class _Fetch(NamedTuple):
    """A capture, less what is drawn for a page."""

    url: str
    outcome: str = "ok"
    status: int | None = 200
    kind: str = "content"
    media_type: str | None = None
    redirect_to: str | None = None
    body: bytes | None = None
    listed: tuple[dict[str, str], ...] = ()
    page: int = -1
    children: int = 0
    first_child: int = 0


def land_census(census: Census, pages: int, sites: int, links_a_page: int = LINKS_A_PAGE, seed: int = 1) -> None:
    world = World(seed, sites)
    cap = _lowest_cap(world, pages)
    options = Options(max_pages_per_site=cap)
    census.path.mkdir(parents=True, exist_ok=True)
    census.save(options)
    run = Run(census, "crawl", 1, options.model_dump())
    run.add_seeds([Seed(url, SeedSource.LIST) for url in world.seeds()])
    crawl = _Crawl(world, cap, links_a_page, run.id)

    def land(first: int) -> None:
        starts = range(first, min(first + _PART_ROWS, crawl.size), _GROUP_ROWS)
        write_part(census.raw / f"captures/{run.id}-{first:09}.parquet", _SCHEMA, map(crawl.captures, starts))

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(land, range(0, crawl.size, _PART_ROWS)))
    run.end("finished")


def unbuild(census: Census) -> None:
    """Leave the census as its crawl did."""
    census.database.unlink(missing_ok=True)
    for made in (census.cache, census.report, census.index):
        shutil.rmtree(made, ignore_errors=True)


def _lowest_cap(world: World, pages: int) -> int:
    sizes = np.array([site.size + site.orphans for site in world.sites if world.resolves(site.home_host)])
    return bisect_left(range(sizes.max()), pages, key=lambda cap: np.minimum(sizes, cap).sum())


def _fetches(world: World, site: Site, cap: int) -> Iterator[_Fetch]:
    """Pages come first, then other content, then the rest."""
    if not world.resolves(site.home_host):
        yield _Fetch(site.url_of(0), "no_such_host", None)
        return
    pages, home = min(site.size + site.orphans, cap), f"http://{site.home_host}"
    for page in range(pages):
        media_type, children = "text/plain" if site.is_plain_text(page) else "text/html", site.children_of(page)
        fetched = range(children.start, min(children.stop, pages))
        yield _Fetch(
            site.url_of(page), media_type=media_type, page=page, children=len(fetched), first_child=fetched.start
        )
    if site.name != site.home_host:
        yield _answer(world, site.name, "/")
    for page in range(0, pages, 2):
        path = _ODD_PATHS[(site.number + page // 2) % len(_ODD_PATHS)].format(page)
        if not path.startswith(PRIVATE):
            yield _answer(world, site.home_host, path)
        elif site.has_robots:
            yield _Fetch(home + path, "robots_disallowed", None)
    if pages < site.size + site.orphans:
        yield _Fetch(site.url_of(pages), "site_cap", None)
    sitemaps = ({"url": f"{home}/sitemap.xml", "kind": "sitemap"},) * bool(site.orphans)
    for host in site.hosts:
        robots = _answer(world, host, "/robots.txt")
        yield robots._replace(kind="robots", listed=sitemaps * (robots.status == 200))
    if site.orphans:
        mapped = tuple({"url": url, "kind": "mapped"} for url in world.sitemap_of(site))
        yield _answer(world, site.home_host, "/sitemap.xml")._replace(kind="sitemap", listed=mapped, body=None)


def _answer(world: World, host: str, path: str) -> _Fetch:
    url, resource = f"http://{host}{path}", world.resource(host, path)
    if isinstance(resource, Redirect):
        return _Fetch(url, "redirect", resource.status, redirect_to=resource.url)
    assert isinstance(resource, Document | Pdf)
    outcome = "ok" if resource.status == 200 else "error_status"
    body = resource.body if resource.media_type == "text/plain" else None
    return _Fetch(url, outcome, resource.status, media_type=resource.media_type, body=body)


class _Crawl:
    """Every fetch, site by site, from which any run of captures can be drawn."""

    def __init__(self, world: World, cap: int, links_a_page: int, run_id: str) -> None:
        self._seed, self._run_id, self._began = world.seed, run_id, np.datetime64(now().replace(tzinfo=None))
        by_site = [list(_fetches(world, site, cap)) for site in world.sites]
        columns = zip(*(fetch for fetches in by_site for fetch in fetches), strict=True)
        types = {"listed": pa.list_(_LINK), "body": pa.binary()}
        self._fetches = pa.record_batch(
            {name: pa.array(column, types.get(name)) for name, column in zip(_Fetch._fields, columns, strict=True)}
        )
        self.size = len(self._fetches)

        counts = np.array(list(map(len, by_site)))
        self._first_row = counts.cumsum() - counts
        self._site = np.repeat(np.arange(world.size), counts)
        self._pages = np.array([sum(fetch.page >= 0 for fetch in fetches) for fetches in by_site])
        self._oddities = np.array([sum(fetch.kind == "content" for fetch in each) for each in by_site]) - self._pages
        self._subject = np.array([list(SUBJECTS).index(site.subject) for site in world.sites])
        self._cites_others = np.array([site.cites_others for site in world.sites])
        self._mail = pa.array(f"mailto:office@{site.name}" for site in world.sites)
        self._order = np.argsort(_places(counts), kind="stable")  # the sites take turns

        random = np.random.default_rng(world.seed)
        capped = [site for site in world.sites if site.size > cap and world.resolves(site.home_host)]
        outsiders = [replace(world.sites[0], name=f"elsewhere-{number}.example") for number in range(_OUTSIDERS)]
        self._folders = pa.array(f"http://{site.home_host}/{site.subject}/page-" for site in (*outsiders, *capped))
        # A site cites the same few again and again: each of its rows names one of either kind.
        self._cited = (world.size * random.random(self.size) ** 3).astype(int)
        self._cited_folder = np.where(
            random.random(self.size) < 0.5 * bool(capped),
            _OUTSIDERS + (len(capped) * random.random(self.size)).astype(int),
            _pareto(random, 0.8, self.size).astype(int) % _OUTSIDERS,
        )
        is_html = pc.fill_null(pc.equal(self._fetches["media_type"], "text/html"), False).to_numpy(False)
        weights = np.minimum(2 * _pareto(random, 1.3, self.size) - 1, 200) * (random.random(self.size) < 0.8)
        weights *= is_html & (self._fetches["page"].to_numpy() >= 0)
        extras = links_a_page * self._pages.sum() - self._fetches["children"].to_numpy().sum()
        self._extras = random.multinomial(extras, weights / weights.sum())

    def captures(self, first: int) -> pa.Table:
        random, rows = np.random.default_rng([self._seed, first]), self._order[first : first + _GROUP_ROWS]
        fetches, sites, numbers = self._fetches.take(rows), self._site[rows], first + np.arange(len(rows))
        is_page, is_answered = fetches["page"].to_numpy() >= 0, fetches["status"].is_valid().to_numpy(False)
        columns = {name: fetches[name] for name in _SCHEMA.names if name in _Fetch._fields}
        columns |= {
            "capture_id": _joined(f"{self._run_id}-", pc.utf8_lpad(_texts(numbers), 9, "0")),
            "run_id": pa.repeat(self._run_id, len(rows)),
            "fetched_at": self._began + numbers.astype("timedelta64[us]"),
            "address": _where(is_answered, _joined("127.77.", _texts(sites // 250 % 250), ".", _texts(sites % 250))),
            "server": _where(is_answered, pa.array(["nginx/1.22", "Apache/2.4", "Caddy"]).take(sites % 3)),
            "seconds": _where(is_answered, random.random(len(rows), np.float32)),
            "round": np.ones(len(rows), int),
            "hops": np.zeros(len(rows), int),
            "depth": np.ceil(np.log1p(np.abs(fetches["page"].to_numpy())) / np.log(6)).astype(int),
            "is_requested": is_answered,
            "is_settled": np.ones(len(rows), bool),
            "is_page": is_page,
            "settles": pa.repeat(pa.scalar([], pa.list_(pa.string())), len(rows)),
            "links": fetches["listed"],
        }
        for flag in ("is_truncated", "is_nofollow", "is_noindex", "is_indexed", "is_revisit"):
            columns[flag] = np.zeros(len(rows), bool)
        drawn_at = pa.array(is_page.cumsum() - 1, mask=~is_page)
        for name, values in self._contents(random, rows[is_page]).items() if is_page.any() else ():
            spread = pc.take(values, drawn_at)
            columns[name] = pc.if_else(is_page, spread, columns[name]) if name in columns else spread
        return pa.table([columns.get(name, pa.nulls(len(rows))) for name in _SCHEMA.names], _SCHEMA.names).cast(_SCHEMA)

    def _contents(self, random: np.random.Generator, rows: Numbers) -> dict[str, Any]:
        count, subjects, fetches = len(rows), self._subject[self._site[rows]], self._fetches.take(rows)
        is_html = pc.equal(fetches["media_type"], "text/html").to_numpy(False)

        def tokens(lengths: Numbers, among: int) -> Numbers:
            return np.repeat(subjects * _TOKENS_A_SUBJECT, lengths) + random.integers(among, size=lengths.sum())

        lengths = np.minimum(random.lognormal(5.3, 1.1, count).astype(int) + 12, 20_000)
        prose = _gathered(_TOKENS.take(tokens(lengths, _TOKENS_A_SUBJECT)), lengths, " ")
        titles = _gathered(_TOKENS.take(tokens(np.full(count, 3), _TOPIC_WORDS)), np.full(count, 3), " ")
        titles = _where(is_html & (random.random(count) < 0.88), titles)
        links, targets = self._targets(random, rows)
        anchors = _TOKENS.take(tokens(links, _TOPIC_WORDS))
        images = np.minimum(_pareto(random, 0.9, count) - 1, 300).astype(int)
        has_doctype, has_form = random.random(count) < 0.6, random.random(count) < 0.15
        html = _joined(
            pc.if_else(has_doctype, "<!DOCTYPE html>\n", ""),
            '<html lang="en"><head>',
            pc.fill_null(_joined("<title>", titles, "</title>"), ""),
            _joined("<style>p { margin: 1em }</style></head>\n<body><p>", prose, "</p>"),
            pc.binary_repeat('<img src="/picture.png" alt="">', images),
            pc.if_else(has_form, '<form action="/search"><input name="q"></form><ul>', "<ul>"),
            _gathered(_joined('<li><a href="', targets, '">', anchors, "</a></li>"), links, ""),
            "</ul></body></html>\n",
        )
        bodies = pc.if_else(is_html, html, prose).cast(pa.binary())
        members = [targets, pa.nulls(len(targets), pa.string()), pa.repeat("a", len(targets)), anchors]
        members.append(pa.repeat(False, len(targets)))
        return {
            "reader_version": np.full(count, READER_VERSION),
            "vouches": np.ones(count, bool),
            "language": _where(is_html, "en"),
            "detected_language": pa.repeat("en", count),
            "has_doctype": _where(is_html, has_doctype),
            "images": images * is_html,
            "forms": (has_form & is_html).astype(int),
            "scripts": np.zeros(count, int),
            "has_password_field": np.zeros(count, bool),
            "title": titles,
            "text": pc.utf8_rtrim(_joined(prose, " ", _gathered(anchors, links, " ")), " "),
            "words": lengths * (_TOKENS_A_SUBJECT - len(NUMERALS)) // _TOKENS_A_SUBJECT + links,
            "charset": pa.repeat("utf-8", count),
            "body": bodies,
            "bytes": pc.binary_length(bodies),
            "body_hash": pa.array(sha256(body).hexdigest()[:32] for body in bodies.to_pylist()),
            "links": _lists(pa.StructArray.from_arrays(members, fields=list(_LINK)), links),
        }

    def _targets(self, random: np.random.Generator, rows: Numbers) -> tuple[Numbers, pa.Array]:
        """How many links each page has, and all their URLs. A page's children come first."""
        children, first_child = (self._fetches[name].to_numpy()[rows] for name in ("children", "first_child"))
        counts = children + self._extras[rows]
        sources, places = np.repeat(rows, counts), _places(counts)
        sites, lots = self._site[sources], random.random(len(sources))
        first_row, pages = self._first_row[sites], self._pages[sites]
        kinds = random.choice(len(_SHARES), len(sources), p=_SHARES)
        is_child = places < np.repeat(children, counts)
        kinds[is_child | ((kinds >= _OTHER_PAGE) & ~self._cites_others[sites])] = _OWN_PAGE
        naming_row = first_row + (pages * random.random(len(sources)) ** 3).astype(int)
        cited = self._cited[naming_row]
        fetched = np.select(
            [is_child, kinds == _OWN_ODDITY, kinds == _OTHER_PAGE],
            [
                first_row + np.repeat(first_child, counts) + places,
                first_row + np.minimum(pages + self._oddities[sites] * lots, pages + self._oddities[sites] - 1),
                self._first_row[cited] + self._pages[cited] * lots**6,
            ],
            first_row + pages * lots**3,
        ).astype(int)
        folders = self._folders.take(self._cited_folder[first_row + (naming_row - first_row) // 4])
        unfetched = _joined(folders, _texts(sources), "-", _texts(places), ".html")
        urls = pc.if_else(kinds == _MAIL, self._mail.take(sites), self._fetches["url"].take(fetched))
        return counts, pc.if_else(kinds == _UNFETCHED, unfetched, urls)


def _pareto(random: np.random.Generator, shape: float, count: int) -> NDArray[np.float64]:
    return 1 + random.pareto(shape, count)


def _places(counts: Numbers) -> Numbers:
    """0, 1, 2 and so on, afresh for each count."""
    return np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)


def _lists(values: pa.Array, counts: Numbers) -> pa.Array:
    return pa.ListArray.from_arrays(np.r_[0, counts.cumsum()].astype(np.int32), values)


def _gathered(texts: pa.Array, counts: Numbers, separator: str) -> pa.Array:
    return pc.binary_join(_lists(texts, counts), separator)


def _joined(*pieces: pa.Array | str) -> pa.Array:
    return pc.binary_join_element_wise(*pieces, "")


def _texts(numbers: Numbers) -> pa.Array:
    return pa.array(numbers).cast(pa.string())


def _where(is_known: NDArray[np.bool_], values: Any) -> pa.Array:
    return pc.if_else(is_known, values, None)
