"""The files that CSS names. Only the tokens that matter are read: a whole parser would cost more than the page."""

import re
from collections.abc import Iterator
from itertools import islice

from w3lib.encoding import html_to_unicode, http_content_type_encoding, resolve_encoding

from webcensus.web import limits
from webcensus.web.resources import FONT, IMAGE, STYLE, Resource, resolved

# CSS Syntax 3, section 4. Whatever is left open ends with the sheet, so that no pattern has to go back.
_COMMENT = r"/\*(?:[^*]++|\*(?!/))*+(?:\*/)?"
_STRING = r""""(?:[^"\\\n]++|\\.)*+"?|'(?:[^'\\\n]++|\\.)*+'?"""
_ADDRESS = rf"\s*+(?P<url>{_STRING}|(?:[^)\\]++|\\.)*+)"
_ARGUMENT = rf"""[^()"'\\]++|\\.|{_STRING}"""
_TOKENS = re.compile(
    rf"""{_COMMENT}|{_STRING}|\\.
    |\((?:
        (?<=(?i:url)\()(?<![\w-]....){_ADDRESS}
        |(?<=(?i:image-set)\()(?P<choices>(?:{_ARGUMENT}|\((?:{_ARGUMENT})*+\)?)*+)
    )
    |@(?i:
        import(?:\s|{_COMMENT})*+(?:url\(\s*+(?P<wrapped>{_STRING}|[^)]*+)|(?P<sheet>{_STRING}))
        |font-face\s*+\{{(?P<font>(?:[^}}"'/]++|{_COMMENT}|{_STRING}|/)*+)
        |(?:namespace|supports)[^;{{]*+
    )""",
    re.S | re.X,
)
_URLS = re.compile(rf"{_COMMENT}|{_STRING}|url\({_ADDRESS}", re.S | re.I)
_CHOICES = re.compile(rf"{_COMMENT}|\\.|type\([^)]*+|(?:url\(|(?=[\"'])){_ADDRESS}", re.S | re.I)
_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,6})\s?|\n|(.))", re.S)
_UNICODE_RANGE = re.compile(r"unicode-range\s*:([^;]*)", re.I)
_RANGE = re.compile(r"u\+([\da-f?]{1,6})(?:-([\da-f]{1,6}))?", re.I)
_OBSOLETE_FONT = re.compile(r"\.(?:eot|svg)(?:[?#]|$)", re.I)
_CHARSET_RULE = re.compile(rb'@charset "([\w-]{1,40})";')


def read_sheet(body: bytes, content_type: str | None, url: str) -> tuple[Resource, ...]:
    declared = http_content_type_encoding(content_type) or _own_encoding(body) or "utf-8"
    charset, css = html_to_unicode(f"text/css; charset={declared}", body)
    return resolved(islice(references_in(css), limits.LINKS_A_PAGE), url, charset)


def _own_encoding(body: bytes) -> str | None:
    """CSS Syntax 3, section 3.2: a rule that can be read as ASCII is not in UTF-16, whatever it says."""
    rule = _CHARSET_RULE.match(body)
    named = resolve_encoding(rule[1].decode()) if rule else None
    return None if named and named.startswith("utf-16") else named


def references_in(css: str) -> Iterator[Resource]:
    """With their URLs as written."""
    lowered = css.lower()
    if "url(" not in lowered and "@import" not in lowered and "image-set(" not in lowered:
        return
    for token in _TOKENS.finditer(css):
        if token.lastgroup == "url":
            yield Resource(_value(token["url"]), IMAGE, "url()")
        elif token.lastgroup in ("sheet", "wrapped"):
            yield Resource(_value(token[token.lastgroup]), STYLE, "@import")
        elif token.lastgroup == "choices":
            for place, url in enumerate(_values(_CHOICES, token["choices"])):
                yield Resource(url, IMAGE, "url()", place == 0)
        elif token.lastgroup == "font":
            yield from _fonts(token["font"])


def _fonts(rule: str) -> Iterator[Resource]:
    """A browser takes the first file that it can read, and only of a face with the letters that it needs."""
    is_needed = _has_latin_letters(rule)
    for url in _values(_URLS, rule):
        is_chosen = is_needed and not _OBSOLETE_FONT.search(url)
        is_needed &= not is_chosen
        yield Resource(url, FONT, "@font-face", is_chosen)


def _has_latin_letters(rule: str) -> bool:
    declared = _UNICODE_RANGE.search(rule)
    return not declared or any(
        int(first.replace("?", "0"), 16) <= ord("e") <= int(last or first.replace("?", "f"), 16)
        for first, last in _RANGE.findall(declared[1])
    )


def _values(pattern: re.Pattern[str], css: str) -> Iterator[str]:
    return (_value(token["url"]) for token in pattern.finditer(css) if token["url"])


def _value(token: str) -> str:
    if token.startswith(("'", '"')):
        token = token[1:].removesuffix(token[0])
    return (_ESCAPE.sub(_unescaped, token) if "\\" in token else token).strip()


def _unescaped(escape: re.Match[str]) -> str:
    if not escape[1]:
        return escape[2] or ""
    code = int(escape[1], 16)
    return chr(code) if 0 < code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF else "\ufffd"
