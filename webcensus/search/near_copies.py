"""Which results say the same as a better one: translations, by their URLs, and near-copies, by their texts."""

import re
from collections.abc import Container
from functools import partial
from hashlib import blake2b

from webcensus.search.hits import Hit
from webcensus.search.queries import Question
from webcensus.web.languages import language_code
from webcensus.web.terms import term_of, terms_of

# As in /pt-BR/, /guide.de.html, /guide_de.html and ?lang=de.
_LANGUAGE_TAG = re.compile(
    r"(?:[?&](?:lang|language|locale|hl)=|[/._])([a-z]{2})(?:[-_]([A-Za-z]{2}|[Hh]an[st]))?(?=[/.?&]|$)"
)
_PROBES, _PROBE_LENGTH = 20, 24
_SHARED = 0.8
_FEW_CHARACTERS = 120


def family_of(url: str, era: str, languages: Container[str | None], main_language: str | None) -> int:
    """A number that a page shares with its translations, but for its last bit, which is set for a translation.

    `/it/` may be a department, so a tag must be one of the page's `languages`, or have a region in capitals.
    """
    tags: set[str | None] = set()
    scheme, _, rest = url.partition("://")
    host, _, path = rest.partition("/")
    label, _, parent = host.partition(".")
    if label in languages and "." in parent:
        host, tags = parent, {label}
    path = _LANGUAGE_TAG.sub(partial(_without_tag, languages, tags), f"/{path}")
    bare = f"{scheme} {host.removeprefix('www.')}{path}"
    digest = blake2b(f"{era} {bare}".encode(), digest_size=7).digest()
    return int.from_bytes(digest) << 1 | bool(tags - {main_language})


def _without_tag(languages: Container[str | None], tags: set[str | None], match: re.Match[str]) -> str:
    language = language_code(match[1])
    if language not in languages and not (match[2] or "").isupper():
        return match[0]
    tags.add(language)
    return ""


def is_near_copy(hit: Hit, other: Hit, question: Question) -> bool:
    """By their main texts.

    Pages with next to none go by all their text, unless the little that is their own is what was asked for.
    """
    if min(len(hit.main_text), len(other.main_text)) >= _FEW_CHARACTERS:
        return _are_alike(hit.main_text, other.main_text)
    is_namesake = (hit.title and hit.title == other.title) or _file_name(hit.url) == _file_name(other.url)
    return bool(hit.text) and _are_alike(hit.text, other.text) and bool(is_namesake or not _is_about(hit, question))


def _is_about(hit: Hit, question: Question) -> bool:
    own = set(terms_of(f"{hit.title or ''} {hit.main_text}", hit.language))
    return any(term_of(word, hit.language) in own for phrase in question.phrases for word in phrase)


def _file_name(url: str) -> str:
    return url.removesuffix("index.html").rstrip("/").rpartition("/")[2]


def _are_alike(one: str, other: str) -> bool:
    shorter, longer = sorted((len(one), len(other)))
    return shorter >= _SHARED * longer and _is_mostly_in(one, other) and _is_mostly_in(other, one)


def _is_mostly_in(text: str, other: str) -> bool:
    """By short pieces from all over it."""
    starts = range(0, len(text), max(len(text) // _PROBES, _PROBE_LENGTH))
    spare = len(starts) - _SHARED * len(starts)
    for start in starts:
        spare -= text[start : start + _PROBE_LENGTH] not in other
        if spare < 0:
            return False
    return True
