"""A page's main text, as what is left when the words that its neighbours repeat are taken out.

The extractor in `web/main_text.py` would make an index seven times as dear to build. This costs a build nothing.
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence

from webcensus.web.urls import origin_of

NEIGHBOURS = 5
_RUN = 3  # words
_SHORTEST_INSIDE = 8  # words; fewer may be a turn of phrase, unless they begin or end the page
_EDGE = 6000  # characters at each end of a page, where its menus are
_CUT = "…"


def folders_of(url: str, era: str) -> tuple[str, str]:
    """Where to look for a page's neighbours: in its folder, and on its host."""
    origin = origin_of(url)
    folder = url[len(origin) :].partition("?")[0].rstrip("/").rpartition("/")[0]
    return f"{era} {origin}{folder}/", f"{era} {origin}"


def template_of(texts: Sequence[str]) -> list[int]:
    """The runs of words that most of the texts have. Their hashes hold only in this process."""
    held = Counter(run for text in texts for run in {run for edge in _parts(text)[::2] for run in _runs(edge.split())})
    return [run for run, count in held.items() if count > max(len(texts) / 2, 1)]


def without_template(text: str, template: Container[int]) -> str:
    parts = _parts(text)
    parts[::2] = [_pruned(edge.split(), template) for edge in parts[::2]]
    return " ".join(parts).strip(f" {_CUT}")


def _parts(text: str) -> list[str]:
    """The whole, or the head, the middle and the tail."""
    head, tail = text.find(" ", _EDGE), text.rfind(" ", 0, max(len(text) - _EDGE, 0))
    return [text[:head], text[head + 1 : tail], text[tail + 1 :]] if 0 < head < tail else [text]


def _runs(words: list[str]) -> Iterator[int]:
    return map(hash, zip(*(words[offset:] for offset in range(_RUN)), strict=False))


def _pruned(words: list[str], template: Container[int]) -> str:
    repeated: list[list[int]] = []
    for start, run in enumerate(_runs(words)):
        if run in template:
            if repeated and start <= repeated[-1][1]:
                repeated[-1][1] = start + _RUN
            else:
                repeated.append([start, start + _RUN])
    for start, end in reversed(repeated):
        if end - start >= _SHORTEST_INSIDE or start == 0 or end == len(words):
            words[start:end] = [_CUT]
    return " ".join(words)
