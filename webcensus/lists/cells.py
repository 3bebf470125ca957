"""What one cell of a list holds: a URL, a column's name, a comment or a label."""

import re
from collections.abc import Sequence

from webcensus.web.sites import is_address
from webcensus.web.typed import TypedUrl, typed_url, without_cut_password, without_password
from webcensus.web.urls import host_of

# White space, and what copying from a page, joining files or a fixed-width export leaves behind.
PADDING = "\0 \t\n\r\v\f\x1a\xa0\u2002\u2003\u2007\u2009\u200b\u200e\u200f\u202f\u2060\u3000\ufeff"

FINGERPRINT = re.compile(r'(?![\d:]*$)\d{1,10}:[A-Za-z\d+/]{0,64}:[A-Za-z\d+/]{0,64}(?:,"[^@]*")?')  # ssdeep's
_PLAIN_HOST = re.compile(r"(?:(?!xn--)[a-z0-9-]{1,63}+\.){1,3}(?!ur[li]$)[a-z]{2,24}")
_PLAIN_URL = re.compile(rf"https?://{_PLAIN_HOST.pattern}(?:/(?!\.|%2[eE])[\w.~%?&=+,;:-]*+)++", re.ASCII)
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
_REMARK = re.compile(r"\s#")
_SECOND_URL = re.compile(r"\s(?:https?|ftp|gopher)://", re.I)
_WITH_PORT = re.compile(r"(?://)?[^\W\d][\w-]*:\d+(?:[/?#]|$)")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|[A-Z/0]+!)")
_WORD_BUT_MAILTO = re.compile(r"(?<!\S)(?!mailto:)\S+", re.I)
_URL_HEADING = re.compile(
    r"(?:[^\W\d]+ )?[\w.-]{0,40}?"
    r"(?:ur[li]|domain|host|site|link|seed|origin|address|prefix|page|fqdn)(?:e?s)?"
    r"(?:[ _-]?(?:names?|address(?:es)?|prefix|list))?(?: ?\(.*\))?:?",
    re.I,
)


def listed_url(cell: str) -> TypedUrl:
    """Like `typed_url`, but a list also holds words, dates and amounts that would pass for hosts."""
    # Nearly every line of a long list is plain, and parsing it would change nothing.
    if _PLAIN_URL.fullmatch(cell):
        return TypedUrl(cell)
    if _PLAIN_HOST.fullmatch(cell):
        return TypedUrl(f"https://{cell}/", is_bare=True)
    # A URL parser drops tabs and line breaks, which would glue two values into one host.
    if " " in cell or not cell.isprintable():
        cell = _REMARK.split(cell, maxsplit=1)[0].rstrip()
        if _CONTROL.search(cell):
            raise ValueError("holds a tab, a line break or a control character")
        if _SECOND_URL.search(cell):
            raise ValueError("more than one URL, or text before the URL")
        if "/ " in cell:
            raise ValueError("text after the URL; put a # before a remark, or write a space as %20")
    typed = typed_url(cell[1:-1] if cell[:1] + cell[-1:] in ('""', "''", "<>", "“”") else cell)
    if not typed.is_bare:
        return typed
    host = host_of(typed.url)
    _, dot, ending = host.rpartition(".")
    if dot and len(ending) > 1 and ending[0].isalpha() and ending not in ("url", "uri"):
        return typed
    if host == "localhost" or is_address(host) or _WITH_PORT.match(cell):
        return typed
    raise ValueError("a word, number or date, not a host name")


def is_url(cell: str) -> bool:
    """Whether the cell holds a URL, or starts with one and has more on further lines."""
    try:
        listed_url(cell.partition("\n")[0])
    except ValueError:
        return False
    return True


def is_url_heading(cell: str) -> bool:
    """Whether this is what people call a column of URLs: `target_url`, `Domain name`, `Seed URLs`."""
    return len(cell) < 80 and _URL_HEADING.fullmatch(cell) is not None and not is_url(cell)


def is_comment(cells: Sequence[str]) -> bool:
    first = cells[0] or next(filter(None, cells), "")
    return first.startswith("#") and not _SPREADSHEET_ERROR.fullmatch(first)


def redacted(text: str) -> str:
    """`text` without the password of any URL in it."""
    if ":" not in text or FINGERPRINT.fullmatch(text):
        return text
    if "@" in text:
        text = _WORD_BUT_MAILTO.sub(lambda word: without_password(word[0]), text)
        start, slashes, rest = text.partition("//")
        text = start + without_password(slashes + rest)
    return without_cut_password(text)


def quoted(cell: str) -> str:
    """A cell as messages show it: short, with no password and no terminal escapes."""
    text = redacted(cell)
    return repr(text if len(text) <= 80 else text[:79] + "…")
