"""Every statistic of a survey, by plain counting. Nothing here uses the product's parser or its SQL."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from statistics import median, pstdev

from webcensus.demo.resources import Page
from webcensus.demo.survey import Survey, host_and_path

Figures = dict[str, float | None]

# These count every URL, or a share of them, so they grow with how far a crawl went into a trap.
_UNBOUNDED = (
    "page_urls", "urls", "unique_urls", "unique_urls_by_address", "locked_urls", "urls_html_or_no_extension",
    "duplicate_pages",
)  # fmt: skip


def statistics(survey: Survey, address_of: Callable[[str], str]) -> Figures:
    """Less those that have no true value, because the web is endless."""
    figures = _of_urls(survey, address_of) | _of_pages(survey) | _of_links(survey) | _of_sites(survey)
    figures |= _of_documents(survey)
    return {name: value for name, value in figures.items() if name not in _UNBOUNDED or not endless_sites(survey)}


def endless_sites(survey: Survey) -> set[str | None]:
    return {survey.site_of(url) for url, page in survey.pages.items() if page.uncounted == "trap"}


def incomplete_sites(survey: Survey) -> set[str | None]:
    return {survey.site_of(url) for url, page in survey.pages.items() if page.has_script}


def site_links(survey: Survey) -> Counter[tuple[str | None, str | None]]:
    pairs = ((survey.site_of(source), survey.site_of(end)) for source, end in _links(survey))
    return Counter((source, target) for source, target in pairs if target not in (source, None))


def page_changes(earlier: Survey, later: Survey) -> dict[str, str]:
    """By the main text. A page that has only gained a link is `relinked`: its links may be its content, or a menu."""
    carried_over = {later.originals.get(url, url) for url in earlier.counted}
    new = dict.fromkeys(later.counted.keys() - carried_over, "new")
    return {url: _change_of(url, page, later) for url, page in earlier.counted.items()} | new


def _change_of(url: str, was: Page, later: Survey) -> str:
    if url not in later.pages or later.is_dead(url):
        return "gone"
    if later.answers[url] != 200:
        return "unknown"
    if was.tokens != later.pages[url].tokens:
        return "changed"
    return "unchanged" if was.anchors == later.pages[url].anchors else "relinked"


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return sum(listed) / len(listed) if listed else None


def _links(survey: Survey) -> list[tuple[str, str]]:
    return [(url, survey.page_of(anchor.url)) for url, page in survey.counted.items() for anchor in page.anchors]


def _of_urls(survey: Survey, address_of: Callable[[str], str]) -> Figures:
    urls = [host_and_path(url) for url in survey.known if survey.is_in_scope(url)]
    paths = [path.partition("?")[0] for _, path in urls]
    statuses = [answer for answer in survey.answers.values() if isinstance(answer, int)]
    return {
        "urls": len(urls),
        "unique_urls": len({(host, path.rstrip("/")) for host, path in urls}),
        "unique_urls_by_address": len(
            {(address_of(host) if host in survey.connected_hosts else host, path.rstrip("/")) for host, path in urls}
        ),
        "lycos_urls": sum("?" not in path and "=" not in path for _, path in urls),
        "servers": len({host for host, _ in urls}),
        "unread_urls": len(urls) - len(survey.answers) - len(survey.unfollowed),
        "locked_urls": _mean(status in (401, 403) for status in statuses),
        "urls_html_or_no_extension": _mean("." not in path or path.endswith((".html", ".htm")) for path in paths),
    }


def _of_pages(survey: Survey) -> Figures:
    pages, every = survey.counted.values(), survey.pages.values()
    html, sizes = [page for page in pages if page.is_html], [len(page.body) for page in pages]
    return {
        "pages": len(pages),
        "page_urls": len(every),
        "html_pages": len(html),
        "bytes": sum(sizes),
        "servers_with_pages": len({host_and_path(url)[0] for url in survey.counted}),
        "pages_with_forms": _mean(page.has_form for page in html),
        "mean_page_bytes": _mean(sizes),
        "mean_html_page_bytes": _mean(len(page.body) for page in html),
        "median_page_bytes": median(sizes),
        "page_bytes_deviation": round(pstdev(sizes), 3),
        "mean_page_words": _mean(page.words for page in pages),
        "mean_page_links": _mean(len(page.anchors) for page in pages),
        "pages_with_images": _mean(page.images > 0 for page in pages),
        "pages_with_one_image": _mean(page.images == 1 for page in pages),
        "pages_with_links": _mean(len(page.anchors) > 0 for page in pages),
        "pages_with_one_link": _mean(len(page.anchors) == 1 for page in pages),
        "duplicate_pages": (len(every) - len({(page.title, page.shown) for page in every})) / len(every),
        "html_with_title": _mean(bool(page.title) for page in html),
        "html_without_title": _mean(not page.title for page in html),
        "untitled_pages": _mean(not page.title for page in pages),
        "html_with_doctype": _mean(page.has_doctype for page in html),
        "https_pages": _mean(url.startswith("https:") for url in survey.counted),
    }


def _of_links(survey: Survey) -> Figures:
    links, seeds = _links(survey), set(map(survey.page_of, survey.world.seeds()))
    checked = [end for source, end in links if source != end and survey.answers.get(end) in (200, 404, "no name")]
    citations = links + [(url, survey.page_of(end)) for url, pdf in survey.documents.items() for end in pdf.links]
    cited = {end for source, end in citations if source != end}
    cited_from_elsewhere = {end for source, end in citations if survey.site_of(source) != survey.site_of(end)}
    return {
        "links": len(links),
        "off_site_links": site_links(survey).total() / len(links) if links else None,
        "broken_links": _mean(map(survey.is_dead, checked)),
        "pages_cited_only_from_own_site": _mean(
            url in cited and url not in cited_from_elsewhere for url in survey.counted
        ),
        "orphan_pages": _mean(url not in cited and url not in seeds for url in survey.counted),
    }


def _of_documents(survey: Survey) -> Figures:
    opened = [pdf for pdf in survey.documents.values() if not pdf.is_damaged]
    return {"documents": len(survey.documents), "tagged_pdfs": _mean(pdf.is_tagged for pdf in opened)}


def _of_sites(survey: Survey) -> Figures:
    pairs: Collection[tuple[str | None, str | None]] = site_links(survey)
    citing, cited = Counter(source for source, _ in pairs), Counter(target for _, target in pairs)
    in_scope, read = {site.name for site in survey.world.sites}, set(map(survey.site_of, survey.counted))
    return {
        "sites": len(in_scope),
        "sites_with_pages": len(read),
        "complete_sites": 1 - len(incomplete_sites(survey)) / len(in_scope),
        "cited_sites": len(set(cited) - in_scope),
        "sites_cited_by_none": _mean(cited[site] == 0 for site in read),
        "sites_cited_by_1_to_10": _mean(1 <= cited[site] <= 10 for site in read),
        "sites_citing_none": _mean(citing[site] == 0 for site in read),
    }
