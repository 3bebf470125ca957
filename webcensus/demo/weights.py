"""What the pages of the model web truly embed and weigh."""

from collections import Counter

from webcensus.demo.resources import Document, Embed
from webcensus.demo.survey import Survey, host_and_path


def embeds_of(web: Survey, url: str) -> list[Embed]:
    page, origin = web.pages[url], f"http://{host_and_path(url)[0]}"
    own = [Embed(f"{origin}/picture.png", "image")] * bool(page.images)
    return [*own, *[Embed(f"{origin}/app.js", "script")] * page.has_script, *page.embeds]


def size_of(web: Survey, url: str) -> int | None:
    """None if it is broken."""
    host, path = host_and_path(url)
    answer = web.world.resource(host, path) if web.world.resolves(host) else None
    return len(answer.body) if isinstance(answer, Document) and answer.status == 200 else None


def mean_weights(web: Survey) -> dict[str, float]:
    """By kind, of the counted HTML pages."""
    pages, weights = [url for url, page in web.counted.items() if page.is_html], Counter[str]()
    for url in pages:
        weights["html"] += len(web.pages[url].body)
        for each in embeds_of(web, url):
            weights[each.kind] += (size_of(web, each.url) or 0) * each.is_loaded
    return {kind: size / len(pages) for kind, size in (*weights.items(), ("all", weights.total()))}


def broken_resources(web: Survey) -> set[str]:
    return {each.url for url in web.pages for each in embeds_of(web, url) if size_of(web, each.url) is None}


def third_parties(web: Survey) -> set[tuple[str | None, str | None]]:
    pairs = {(web.site_of(url), web.site_of(each.url)) for url in web.counted for each in embeds_of(web, url)}
    return {(site, other) for site, other in pairs if site != other}
