"""What an HTML page embeds, by the elements that a browser with scripts switched off has."""

from collections.abc import Iterable, Iterator
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from webcensus.web import limits
from webcensus.web.elements import ANCHOR_TAG, Elements
from webcensus.web.relations import Attributes
from webcensus.web.resources import FONT, FRAME, IMAGE, MEDIA, OTHER, SCRIPT, STYLE, Resource, resolved
from webcensus.web.srcset import choice_among, densities_in, is_for_this_screen
from webcensus.web.styles import references_in

_PRELOADED = {"image": IMAGE, "script": SCRIPT, "style": STYLE, "font": FONT, "fetch": OTHER, "track": OTHER}
_ICONS_OF_DEVICES = {"apple-touch-icon", "apple-touch-icon-precomposed", "mask-icon"}
_IMAGE_TYPES = {"", *(f"image/{name}" for name in "avif webp jpeg jpg png apng gif svg+xml bmp x-icon".split())}  # noqa: SIM905
_WITH_BACKGROUNDS = ("body", "table", "thead", "tbody", "tfoot", "tr", "td", "th")
_SCRIPT_TYPE_ENDS = ("javascript", "ecmascript", "jscript", "livescript")

References = Iterator[Resource]


def resources_of(
    tree: LexborHTMLParser, elements: Elements, relations: Iterable[Attributes], base: str, charset: str
) -> tuple[Resource, ...]:
    return resolved(islice(_references(tree, elements, relations), limits.LINKS_A_PAGE), base, charset)


def _references(tree: LexborHTMLParser, elements: Elements, relations: Iterable[Attributes]) -> References:
    """Styles and scripts come first, so that a page with too many images still has them."""
    yield from _linked(relations)
    for node in elements["script"]:
        yield from _script(node)
    for node in elements["link"]:
        if node.tag_id != ANCHOR_TAG and (tag := node.tag or "") != "area" and "srcdoc" not in node.attrs:
            yield Resource(_text(node.attributes, "src"), FRAME, tag)
    for node in elements["embedding"]:
        yield from _embedded(node)
    for node in elements["img"]:
        yield from _image(node)
    for node in elements["input"]:
        if (node.attrs.get("type") or "").lower() == "image":
            yield Resource(_text(node.attributes, "src"), IMAGE, "input")
    for node in elements["style"]:
        if _text(node.attributes, "type").lower() in ("", "text/css"):
            yield from references_in(node.text(deep=False))  # in SVG, styles can nest
    yield from _decorations(tree)


def _text(attributes: Attributes, name: str) -> str:
    return (attributes.get(name) or "").strip(" \t\n\r\f")


def _linked(relations: Iterable[Attributes]) -> References:
    has_icon = False
    for attributes in relations:
        names, href = (attributes.get("rel") or "").lower().split(), _text(attributes, "href")
        if "stylesheet" in names:
            yield Resource(href, STYLE, "link", "disabled" not in attributes)
        elif "icon" in names:
            yield Resource(href, IMAGE, "link", not has_icon)
            has_icon = True
        elif "modulepreload" in names:
            yield Resource(href, SCRIPT, "link")
        elif "preload" in names and (kind := _PRELOADED.get(_text(attributes, "as").lower())):
            candidates = _candidates(href, _text(attributes, "imagesrcset"), _text(attributes, "imagesizes"))
            chosen = choice_among(candidates) if candidates and is_for_this_screen(_text(attributes, "media")) else None
            yield from (Resource(url, kind, "link", url == chosen) for _, url in candidates)
        elif "manifest" in names:
            yield Resource(href, OTHER, "link", False)
        elif not _ICONS_OF_DEVICES.isdisjoint(names):
            yield Resource(href, IMAGE, "link", False)


def _script(node: LexborNode) -> References:
    """A block of data, or one that waits for consent, has another type and is not fetched."""
    attributes = node.attributes
    if source := _text(attributes, "src"):
        written_in = _text(attributes, "type").lower()
        if written_in in ("", "module") or written_in.rstrip(".012345").endswith(_SCRIPT_TYPE_ENDS):
            yield Resource(source, SCRIPT, "script", "nomodule" not in attributes)


def _candidates(src: str, srcset: str, sizes: str) -> list[tuple[float, str]]:
    """`src` stands for one dot a pixel. Beside widths it is only for old browsers."""
    found = densities_in(srcset, sizes) if srcset else []
    is_by_width = any(word.rstrip(",")[-1:] == "w" and word[0].isdigit() for word in srcset.split())
    return [*found, (0.0 if is_by_width else 1.0, src)] if src else found


def _image(node: LexborNode) -> References:
    attributes, chosen = node.attributes, None
    for source in _sources_before(node):
        candidates = densities_in(_text(source, "srcset"), _text(source, "sizes"))
        is_readable = _text(source, "type").lower() in _IMAGE_TYPES
        if candidates and not chosen and is_readable and is_for_this_screen(_text(source, "media")):
            chosen = choice_among(candidates)
        yield from (Resource(url, IMAGE, "source", url == chosen) for _, url in candidates)
    if "srcset" not in attributes:
        yield Resource(_text(attributes, "src"), IMAGE, "img", not chosen)
    elif candidates := _candidates(_text(attributes, "src"), _text(attributes, "srcset"), _text(attributes, "sizes")):
        chosen = chosen or choice_among(candidates)
        yield from (Resource(url, IMAGE, "img", url == chosen) for _, url in candidates)


def _sources_before(image: LexborNode) -> Iterable[Attributes]:
    """Only back to the last image, or a picture of many images would take quadratic time."""
    picture, sources = image.parent, []
    node = image.prev if picture and picture.tag == "picture" else None
    while node and node.tag != "img":
        if node.tag == "source":
            sources.append(node.attributes)
        node = node.prev
    return sources[::-1]


def _embedded(node: LexborNode) -> References:
    attributes, tag = node.attributes, node.tag or ""
    if tag in ("video", "audio"):
        yield Resource(_text(attributes, "poster"), IMAGE, tag)
        # Only what plays by itself is loaded, from its first source.
        sources = [attributes, *(child.attributes for child in node.iter() if child.tag == "source")]
        for place, url in enumerate(filter(None, (_text(each, "src") for each in sources))):
            yield Resource(url, MEDIA, tag, place == 0 and "autoplay" in attributes)
    elif tag == "image":
        yield _drawn(node)
    else:
        url = _text(attributes, "data" if tag == "object" else "src")
        yield Resource(url, OTHER, tag, tag != "track" or "default" in attributes)


def _drawn(node: LexborNode) -> Resource:
    attributes = node.attributes
    return Resource(_text(attributes, "href") or _text(attributes, "xlink:href"), IMAGE, node.tag or "")


def _decorations(tree: LexborHTMLParser) -> References:
    """Searching the source costs less than a selector."""
    source = tree.raw_html.lower()
    if b"url(" in source:
        for node in tree.css('[style*="url(" i]'):
            yield from references_in(node.attrs.get("style") or "")
    if b"<use" in source:
        yield from map(_drawn, tree.css("svg use"))
    if b"background=" in source or b"background =" in source:
        for node in tree.css("[background]"):
            if node.tag in _WITH_BACKGROUNDS:
                yield Resource(_text(node.attributes, "background"), IMAGE, node.tag or "")
