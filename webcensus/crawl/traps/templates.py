"""Group URLs by their shape. In a template, `*` stands for letters and each `#` for a number."""

import re
from functools import lru_cache

from webcensus.web.urls import origin_of, path_of

_NAMED_FOLDERS, _SEGMENTS, _NUMBERS = 2, 4, 3
_ESCAPE = re.compile("%[0-9A-Fa-f]{2}")
_NUMBER = re.compile(r"\d+")
_LETTER = re.compile("[A-Za-z]")
_EXTENSION = re.compile(r"\.[a-z]{2,5}$")
_VERSION = re.compile(r"v\d{1,2}|v?\d{1,2}(\.(\d{1,2}|x)){1,2}")
_WILD = re.compile(r"[*#]+")


@lru_cache(4096)
def template_of(url: str) -> str:
    """`a.example/calendar/##/` for `https://a.example/calendar/2031-03/`."""
    place, segments, query = _parts(url)
    # What comes before a query names a program, while the last segment of a plain path names the page.
    named = min(len(segments) if query else len(segments) - 1 - (not segments[-1]), _NAMED_FOLDERS)
    shapes = [each if n < named and _is_name(each) else _shape(each) for n, each in enumerate(segments[:_SEGMENTS])]
    pairs = (each.partition("=") for each in query.split("&") if each)
    parameters = sorted(
        {f"{_NUMBER.sub('#', name)}={_shape(value)}" if equals else "*" for name, equals, value in pairs}
    )
    return "/".join([place, *shapes]) + "/**" * (len(segments) > _SEGMENTS) + "?" * bool(query) + "&".join(parameters)


def broad_template_of(url: str) -> str:
    """Without any names, for a trap that makes up ever new folders or sets of parameters."""
    place, segments, query = _parts(url)
    *folders, last = list(filter(None, segments)) or [""]
    return "/".join([place, *["*"] * min(len(folders), _NAMED_FOLDERS), _shape(last)]) + "?*" * bool(query) + " "


def pattern_of(template: str) -> str:
    """A pattern for `--follow` that covers the template."""
    path, mark, _ = template.partition("?")
    return _WILD.sub(
        "*", path.replace(" ", "") + "*" * (template.endswith(" ") and not path.endswith("/")) + "?*" * bool(mark)
    )


def _parts(url: str) -> tuple[str, list[str], str]:
    path, _, query = path_of(url).partition("?")
    return origin_of(url).partition("://")[2].removeprefix("www."), path[1:].split("/"), query


def _is_name(segment: str) -> bool:
    return not _NUMBER.search(_ESCAPE.sub("", segment)) or bool(_VERSION.fullmatch(segment))


@lru_cache(20_000)
def _shape(text: str) -> str:
    extension = match[0] if (match := _EXTENSION.search(text)) else ""
    stem = _ESCAPE.sub("x", text.removesuffix(extension))
    numbers = min(len(_NUMBER.findall(stem)), _NUMBERS)
    return "*" * bool(_LETTER.search(stem) or (stem and not numbers)) + "#" * numbers + extension
