"""Resources of real pages, beside Chromium's DOM and beside an archive's own records."""

from warcio import ArchiveIterator

from webcensus.web.page import read_html

# Chromium resolves each URL and parses all CSS, so this shares no reading with the product. Only `srcset` has no
# interface that gives its candidates.
IN_THE_DOM = r"""() => {
    const found = [], all = (selector, read) => document.querySelectorAll(selector).forEach(read);
    const add = written => {
        if (written?.trim() && !written.trim().startsWith('#')) found.push(URL.parse(written, document.baseURI)?.href);
    };
    const named = css => {
        const urls = css.matchAll(/url\((["'])((?:(?!\1)[^\\]|\\.)*)\1\)/g);
        for (const [, , url] of urls) add(url.replace(/\\(.)/g, '$1'));
    };
    const candidates = set => {
        const parts = (set ?? '').split(/,\s+|(?<=\s[\d.]+[wx]\s*),/);
        for (const each of parts) add(each.trim().split(/\s/)[0].replace(/,$/, ''));
    };
    all('img, iframe:not([srcdoc]), frame, embed, track, input[type=image], video, audio, :is(video, audio) > source',
        node => add(node.getAttribute('src')));
    all('script[src]', node => /^(module|.*script[\d.]*)?$/i.test(node.type.trim()) && add(node.getAttribute('src')));
    all('img, picture > source', node => candidates(node.srcset));
    all('video', node => add(node.getAttribute('poster')));
    all('object', node => add(node.getAttribute('data')));
    all('image, use', node => add(node.href.baseVal));
    all(':is(body, table, tr, td, th)[background]', node => add(node.getAttribute('background')));
    const relations = ['stylesheet', 'icon', 'apple-touch-icon', 'apple-touch-icon-precomposed', 'mask-icon',
        'manifest', 'modulepreload'];
    all('link', node => {
        const names = node.rel.toLowerCase().split(/\s+/);
        if (names.some(name => relations.includes(name)) || (names.includes('preload') && node.as)) {
            add(node.getAttribute('href'));
            candidates(node.imageSrcset);
        }
    });
    all('[style]', node => named(node.style?.cssText ?? ''));
    for (const rule of [...document.styleSheets].flatMap(sheet => sheet.href ? [] : [...sheet.cssRules])) {
        if (!(rule instanceof CSSNamespaceRule)) named(rule.cssText);
    }
    // `currentSrc` can keep the author's spelling, such as a quote in a query.
    return [found.filter(Boolean), [...document.images].map(image => URL.parse(image.currentSrc)?.href ?? '')];
}"""

NOTHING_LOADS = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}


def responses(path):
    with path.open("rb") as file:
        for record in ArchiveIterator(file):
            if record.rec_type == "response" and record.http_headers:
                yield record.rec_headers["WARC-Target-URI"], record.http_headers, record.content_stream().read()


def on_the_web(urls):
    return {url.partition("#")[0] for url in urls if url.startswith(("http://", "https://"))}


def upgraded(urls):
    """As Chromium does to the images of an HTTPS page."""
    return {url.replace("http://", "https://", 1) for url in urls}


def test_resources_are_those_in_chromiums_dom_with_scripts_off(shared, browser):
    pages = [
        (url, headers["Content-Type"], body)
        for path in sorted((shared / "data/pages").glob("*.warc.gz"))
        for url, headers, body in responses(path)
        if headers.get_statuscode() == "200" and headers.get("Content-Type", "").startswith("text/html")
    ]
    tab, differing, other_choices = browser.new_page(java_script_enabled=False, offline=True), {}, {}
    # The page itself is answered from the archive. Its policy lets it ask for nothing else.
    shown = {}
    tab.route(lambda url: url == shown["url"], lambda route: route.fulfill(**shown["answer"]))
    for url, content_type, body in pages:
        shown |= {
            "url": url.partition("#")[0],
            "answer": {"body": body, "headers": {"Content-Type": content_type, **NOTHING_LOADS}},
        }
        tab.goto(url)
        named, chosen = map(on_the_web, tab.evaluate(IN_THE_DOM))
        ours = read_html(body, content_type, url).resources
        # Chromium drops what it cannot use of CSS, such as the files of a font for Internet Explorer.
        unusable = {each.url for each in ours if each.element == "@font-face" and not each.is_loaded}
        if difference := ({each.url for each in ours} ^ named) - (unusable - named):
            differing[url] = difference
        if difference := upgraded(chosen - {url}) - upgraded(each.url for each in ours if each.is_loaded):
            other_choices[url] = difference
    print(f"Of {len(pages)} pages, {len(differing)} name other URLs and {len(other_choices)} choose other images.")
    assert len(pages) > 180
    assert len(differing) <= 0.02 * len(pages), differing
    assert len(other_choices) <= 0.02 * len(pages), other_choices
