"""Which of an image's candidates a browser takes, in a window of 1280 by 720 pixels at one dot a pixel."""

import re
from functools import lru_cache

WINDOW = {"width": 1280, "height": 720}

# The HTML standard's rules: a URL may hold commas, but does not end in one.
_CANDIDATE = re.compile(r"[\s,]*+(\S++)(?:(?<=,)|((?:[^,(]++|\([^)]*+\)?)*+))", re.ASCII)
_DESCRIPTOR = re.compile(r"\s*(?:(\d{1,9})w(?:\s+\d+h)?|(\d{0,9}\.?\d{1,20})x)?\s*")
_LENGTH = re.compile(r"(\d{0,9}\.?\d{1,20})(px|r?em|vw)$")
_BOUND = re.compile(r"\(\s*(min|max)-(?:device-)?(width|height)\s*:([^)]*)\)")
_NOT_THIS_SCREEN = re.compile(r"print|portrait|dark|reduce|min-[\w-]*(?:resolution|pixel-ratio)")
_PIXELS = {"px": 1, "em": 16, "rem": 16, "vw": WINDOW["width"] / 100}
_LONGEST = 1000  # of a media query or of `sizes`


def densities_in(srcset: str, sizes: str) -> list[tuple[float, str]]:
    """Each valid candidate's dots a pixel, and its URL as written."""
    found, slot = [], _slot_width(sizes[:_LONGEST].lower())
    for url, descriptor in _CANDIDATE.findall(srcset.rstrip(" \t\n\r\f\v,")):
        if parts := _DESCRIPTOR.fullmatch(descriptor.strip()):
            found.append((int(parts[1]) / slot if parts[1] else float(parts[2] or 1), url.rstrip(",")))
    return found


def choice_among(candidates: list[tuple[float, str]]) -> str:
    """The least that is sharp enough, or else the sharpest. Of equals, the first."""
    return min(candidates, key=lambda each: (each[0] < 1, abs(each[0] - 1)))[1]


def is_for_this_screen(media: str) -> bool:
    """A condition that is not understood is taken to hold."""
    return any(map(_holds, media[:_LONGEST].lower().split(",")))


def _holds(query: str) -> bool:
    holds = not _NOT_THIS_SCREEN.search(query)
    for bound, side, length in _BOUND.findall(query):
        if (pixels := _pixels(length.strip())) is not None:
            holds &= WINDOW[side] >= pixels if bound == "min" else WINDOW[side] <= pixels
    return holds != query.lstrip().startswith("not ")


@lru_cache(1024)
def _slot_width(sizes: str) -> float:
    for size in sizes.split(","):
        condition, _, length = size.partition("calc(")[0].rpartition(")")
        if length.strip() != "auto" and _holds(condition + ")"):
            return _pixels(length.strip()) or WINDOW["width"]
    return WINDOW["width"]


def _pixels(length: str) -> float | None:
    match = _LENGTH.match(length)
    return float(match[1]) * _PIXELS[match[2]] if match else None
