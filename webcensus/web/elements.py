"""The elements of a parsed page by their roles, and the text that they leave visible."""

import re
from collections import deque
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
    "unseen": "style desc noframes noembed datalist rp",
    "link": "a area frame iframe",
    "relation": "link",
} | {name: name for name in ("title", "base", "meta", "img", "script", "form", "input")}

_MAY_BE_HIDDEN = re.compile(rb"hidden(?<![-\w]hidden)[\s=/>]")  # searching the source costs less than the selector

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
    unseen = elements["unseen"] + elements["script"] + elements["title"]
    unseen += [node for node in elements["link"] if node.tag_id == _IFRAME_TAG]
    if _MAY_BE_HIDDEN.search(tree.raw_html.lower()):
        # A body that hides itself does so only until a script shows it.
        unseen += [node for node in body.css("[hidden]") if node.tag != "body"]
    for node in {node.mem_id: node for node in unseen}.values():
        node.decompose(recursive=False)
    return body.text_lexbor()
