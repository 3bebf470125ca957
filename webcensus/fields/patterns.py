"""What a CSS selector, an XPath or a regular expression finds in a page."""

import math
import re
from collections.abc import Callable, Container, Iterator
from functools import cached_property

import re2
from lxml import etree
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode, SelectolaxError

from webcensus.web.media import HTML_TYPES
from webcensus.web.xhtml import XHTML, as_html

_CSS_TEXT = re.compile(r"""\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""", re.S)
_CSS_ENDING = re.compile(r"::(?:(text)|attr\(\s*[\"']?([^\s\"'()]+)[\"']?\s*\))\s*$", re.I)  # Scrapy's additions
_XPATH_TEXT = re.compile(r""""[^"]*"|'[^']*'""")
_INNERMOST_PREDICATE = re.compile(r"\[([^\[\]]*)\]")
_SHORT_CIRCUIT = re.compile(r"(?<=[\s)'])(?:and|or)(?=[\s('])")
_STRING_OF = etree.XPath("string()", smart_strings=False)


class Page:
    """A page's source, and each form of it that a pattern asks for."""

    def __init__(self, source: str, media_type: str = "text/html") -> None:
        self.source, self.is_html = source.encode(errors="replace"), media_type in HTML_TYPES
        self._html = as_html(source).encode(errors="replace") if media_type == XHTML else self.source

    def prepare_for(self, kinds: Container[str]) -> object:
        """So that parsing is not taken for a pattern's work."""
        return self.is_html and (self.xml_tree if "xpath" in kinds else "css" in kinds and self.tree)

    @cached_property
    def tree(self) -> LexborHTMLParser:
        return LexborHTMLParser(self._html, options=LexborDocumentOptions.WO_EVENTS)

    @cached_property
    def xml_tree(self) -> etree._ElementTree:
        """From the browser's tree, so that a path copied from a browser finds its `tbody`."""
        parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)
        return etree.fromstring((self.tree.html or "<html>").encode(errors="replace"), parser).getroottree()


Finder = Callable[[Page], Iterator[str]]


def finder_of(kind: str, pattern: str) -> Finder:
    """Raises ValueError, with the reason, for a pattern that is not valid."""
    return {"css": _css_finder, "xpath": _xpath_finder, "regex": _regex_finder}[kind](pattern)


def _css_finder(pattern: str) -> Finder:
    masked = _CSS_TEXT.sub(lambda text: "x" * len(text[0]), pattern)
    if re.search("=\\s*[“”‘’„]", masked):
        raise ValueError("its quotes are curly; type straight ones")
    if re.search("[\"']", masked) or any(masked.count(pair[0]) != masked.count(pair[1]) for pair in ("()", "[]")):
        raise ValueError("a quote or a bracket is not closed")
    steps = [_css_step(each) for each in (_css_list(pattern, masked) if "::" in masked else [pattern])]
    try:
        for selector, _ in steps:
            Page("").tree.css(selector)
    except SelectolaxError:
        hint = "; it looks like an XPath" if pattern.startswith("/") else ""
        hint += "; put an attribute's value in quotes" * bool(re.search(r"=\s*[\w-]*[^\w\s\]-]", masked) and not hint)
        raise ValueError(f"it is no CSS selector{hint}") from None

    def find(page: Page) -> Iterator[str]:
        for selector, value_of in steps if page.is_html else ():
            yield from (value for value in map(value_of, page.tree.css(selector)) if value is not None)

    return find


def _css_list(pattern: str, masked: str) -> Iterator[str]:
    depth = start = 0
    for place, character in enumerate(masked + ","):
        depth += (character in "([") - (character in ")]")
        if character == "," and not depth:
            yield pattern[start:place]
            start = place + 1


def _css_step(selector: str) -> tuple[str, Callable[[LexborNode], str | None]]:
    if not (ending := _CSS_ENDING.search(selector)):
        return selector, lambda node: node.text()
    before = selector[: ending.start()]
    is_within = not before.strip() or before[-1].isspace()
    if ending[1]:
        return before.strip() or ":root", lambda node: node.text(deep=is_within)
    name = ending[2].lower()
    return before + "*" * is_within, lambda node: _attribute(node, name)


def _attribute(node: LexborNode, name: str) -> str | None:
    return next((value or "" for key, value in node.attributes.items() if key.lower() == name), None)


def _xpath_finder(pattern: str) -> Finder:
    try:
        path = etree.XPath(pattern, regexp=False, smart_strings=False)
        for piece in _pieces_of(pattern):
            piece(etree.Element("html"))
    except (etree.XPathError, ValueError) as error:
        raise ValueError(f"it is no XPath 1.0 ({str(error).lower()})") from None

    def find(page: Page) -> Iterator[str]:
        found = path(page.xml_tree) if page.is_html else []
        if isinstance(found, list):
            yield from (each if isinstance(each, str) else _text_of(each) for each in found)
        elif isinstance(found, float):
            yield from [repr(found).removesuffix(".0")] * math.isfinite(found)
        elif found:
            yield "true" if found is True else found

    return find


def _pieces_of(pattern: str) -> Iterator[etree.XPath]:
    """An unknown function or a missing argument shows only when it is reached, so each predicate is tried alone."""
    rest, pieces = _XPATH_TEXT.sub("''", pattern), []
    while found := _INNERMOST_PREDICATE.findall(rest):
        rest = _INNERMOST_PREDICATE.sub(" ", rest)
        pieces += found
    for piece in (*pieces, rest):
        try:
            yield etree.XPath(f"self::*[{_SHORT_CIRCUIT.sub('=', piece)}]", regexp=False)
        except etree.XPathSyntaxError:  # an element is named `and` or `or`
            continue


def _text_of(node: object) -> str:
    if isinstance(node, etree._Element):
        return str(_STRING_OF(node) if isinstance(node.tag, str) else node.text or "")  # a comment's tag is no name
    return ""


def _regex_finder(pattern: str) -> Finder:
    options = re2.Options()
    options.log_errors = False
    try:
        regex = re2.compile(pattern.encode(), options)
    except re2.error as error:
        raise ValueError(
            f"it is no regular expression that RE2 takes ({error.args[0].decode(errors='replace')})"
        ) from None

    def find(page: Page) -> Iterator[str]:
        for match in regex.finditer(page.source):
            if match.end() > match.start():
                yield next((group for group in match.groups() if group is not None), match[0]).decode(errors="replace")

    return find
