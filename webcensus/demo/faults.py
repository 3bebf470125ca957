"""What the owners of the model web have to mend."""

from collections import defaultdict

from webcensus.demo.survey import Survey

KINDS = ("dead_link", "missing_anchor", "redirect_chain", "untitled_page")


def faults(web: Survey) -> dict[tuple[str | None, str, str], set[str]]:
    """By site, kind and URL, the counted pages that hold it. No page of the model web has the id `part`."""
    found = defaultdict(set)
    for url, page in web.counted.items():
        site = web.site_of(url)
        if page.is_html and not page.title and web.answers[url] == 200:
            found[site, "untitled_page", url].add(url)
        for anchor in page.anchors:
            end = web.end_of(anchor.url)
            if web.is_dead(end):
                found[site, "dead_link", anchor.url].add(url)
            if anchor.href.endswith("#part") and end in web.pages and web.pages[end].is_html:
                found[site, "missing_anchor", f"{anchor.url}#part"].add(url)
            if web.redirects.get(anchor.url) in web.redirects and web.answers.get(end) == 200:
                found[site, "redirect_chain", anchor.url].add(url)
    return found
