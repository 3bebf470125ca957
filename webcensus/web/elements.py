"""The elements of a parsed page by their roles, and the text that they leave visible."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import repeat

from selectolax.lexbor import LexborHTMLParser, LexborNode

_ROLES = {
    "block": """
        address article aside blockquote button center dd details dialog dir div dl dt fieldset figcaption figure
        footer h1 h2 h3 h4 h5 h6 header hgroup legend li listing main menu nav ol optgroup option p pre section
        select summary svg table text textarea ul xmp
    """,
    # These part words at their start alone: they are empty, or only a cell or the table's end can follow them.
    "break": "br caption hr td th",
    "unseen": "desc noframes noembed datalist rp",
    "link": "a area frame iframe",
    "relation": "link",
    "embedding": "video audio track object embed image",
} | {name: name for name in ("title", "base", "meta", "img", "script", "style", "noscript", "form", "input", "time")}

_MAY_BE_HIDDEN = re.compile(rb"hidden(?<![-\w]hidden)[\s=/>]")  # searching the source costs less than the selector

# React sends a part that is ready late in a hidden element with such an id, and a script moves it into place.
STREAMED_ID = re.compile(r"[\w-]*S:[\da-f]+")

Elements = dict[str, list[LexborNode]]


def _tag_of(name: str) -> int:
    return LexborHTMLParser("").create_node(name).tag_id


_ROLE_BY_TAG = {_tag_of(name): role for role, names in _ROLES.items() for name in names.split()}
_IFRAME_TAG = _tag_of("iframe")
ANCHOR_TAG = _tag_of("a")


def elements_of(tree: LexborHTMLParser) -> Elements:
    """By role, in document order. One walk costs less than a selector for each."""
    elements: Elements = {role: [] for role in _ROLES}
    role_of = _ROLE_BY_TAG.get
    for node in tree.root.traverse() if tree.root else ():
        if role := role_of(node.tag_id):
            elements[role].append(node)
    return elements


def part_words(elements: Elements) -> None:
    """Puts spaces into the tree. Blocks part words; inline elements do not."""
    blocks = elements["block"] + elements["form"]
    starts = blocks + elements["break"] + elements["img"] + elements["input"]
    # Calls made by `map` cost a third less than a loop's.
    deque(map(LexborNode.insert_before, starts, repeat(b" ")), 0)
    deque(map(LexborNode.insert_after, blocks, repeat(b" ")), 0)


def visible_text(tree: LexborHTMLParser, elements: Elements) -> str:
    """Takes the rest out of the tree."""
    body = tree.body
    if body is None:
        return ""
    unseen = elements["unseen"] + elements["style"] + elements["script"] + elements["title"]
    unseen += [node for node in elements["link"] if node.tag_id == _IFRAME_TAG]
    if _MAY_BE_HIDDEN.search(tree.raw_html.lower()):
        # A body that hides itself does so only until a script shows it.
        unseen += [node for node in body.css("[hidden]") if node.tag != "body" and not _is_streamed(node)]
    for node in {node.mem_id: node for node in unseen}.values():
        node.decompose(recursive=False)
    return body.text_lexbor()


def _is_streamed(node: LexborNode) -> bool:
    """Rows and cells come wrapped in a hidden table."""
    holders = [node, *node.css("tbody, tr, colgroup")[:2]] if node.tag == "table" else [node]
    return any(STREAMED_ID.fullmatch(each.id or "") for each in holders)


def count_of_images(elements: Elements) -> int:
    """An image that is loaded lazily, with a copy in `noscript` for readers without scripts, is one."""
    images = elements["img"]
    spares = [(image, parent) for image in images if (parent := _noscript_of(image))] if elements["noscript"] else []
    if not spares:
        return len(images)
    inside = {image.mem_id for image, _ in spares}
    named = {value for image in images if image.mem_id not in inside for value in image.attributes.values() if value}
    stand_ins: set[int] = set()
    copies = 0
    for image, noscript in spares:
        beside = [each for each in _placeholders_beside(noscript) if each not in stand_ins][:1]
        stand_ins.update(beside)
        copies += bool(beside) or image.attrs.get("src") in named
    return len(images) - copies


def _noscript_of(image: LexborNode) -> LexborNode | None:
    parent = image.parent
    parent = parent.parent if parent and parent.tag in ("picture", "a") else parent
    return parent if parent and parent.tag == "noscript" else None


def _placeholders_beside(noscript: LexborNode) -> Iterator[int]:
    """The ids of the images just before and after it that have no file to show."""
    for way in ("prev", "next"):
        node = getattr(noscript, way)
        node = getattr(node, way) if node and node.is_text_node else node
        node = node.css_first("img") if node and node.tag == "picture" else node
        if node and node.tag == "img" and (node.attrs.get("src") or "data:").startswith("data:"):
            yield node.mem_id
