"""What a person typed, as phrases that must occur, words that may, and places to look. No text is a syntax error."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from webcensus.web.terms import (
    STOP_WORDS,
    UNSPACED,
    composed,
    folded,
    identifiers_in,
    is_stop_word,
    terms_of,
    words_of,
)
from webcensus.web.typed import typed_url
from webcensus.web.urls import host_of, path_of

Phrase = tuple[str, ...]  # folded words in a row; most are of one word

_QUOTED = r'["“„]([^"“”„]*)["“”]'
_PIECES = re.compile(rf"site:(?:{_QUOTED}|(\S+))|{_QUOTED}|([^\s\"“„]+)", re.I)
_DOTTED = re.compile(r"[a-z_]\w+(?:(?:\.|::)[a-z_]\w+)+", re.I | re.A)
_WORDS = re.compile(rf"([{UNSPACED}]+)|[^ {UNSPACED}]+")


@dataclass(frozen=True)
class Place:
    """A site's name, or a host with all under it, or the URLs of a host that start with `path`."""

    name: str
    host: str = ""
    path: str = ""

    def holds(self, url: str, site: str) -> bool:
        if self.path:
            return address_of(url).startswith(self.host.removeprefix("www.") + self.path)
        return not {self.name, self.host}.isdisjoint(names_of(url, site))


@dataclass(frozen=True)
class Question:
    required: tuple[Phrase, ...]
    optional: tuple[Phrase, ...]
    compounds: tuple[Phrase, ...]  # such as `e-mail`: its words are optional, and count for more in a row
    pairs: tuple[Phrase, ...]  # each optional word and the next, with the stop words between them
    identifiers: tuple[str, ...]  # such as `get_or_create`, which pages must spell so to come first
    dotted: tuple[Phrase, ...]  # such as `os.path.join`; pages that have its words in a row come first
    places: tuple[Place, ...]
    whole: str  # to compare with whole titles
    since: datetime | None = None
    before: datetime | None = None

    @property
    def is_dated(self) -> bool:
        return bool(self.since or self.before)

    @property
    def phrases(self) -> tuple[Phrase, ...]:
        return self.required + self.optional

    def optional_in(self, language: str) -> tuple[Phrase, ...]:
        """Less that language's stop words, if there is anything else."""
        telling = tuple(each for each in self.optional if each[1:] or not is_stop_word(each[0], language))
        return telling if telling or self.required else self.optional

    def allows(self, url: str, site: str) -> bool:
        return not self.places or any(place.holds(url, site) for place in self.places)


def question_from(text: str, since: datetime | None = None, before: datetime | None = None) -> Question:
    required, loose, places, said = [], [], [], []
    for quoted_site, site, quoted, word in _PIECES.findall(composed(text.encode(errors="replace").decode())):
        if quoted_site or site:
            places.append(place_from(quoted_site or site))
        elif phrase := tuple(words_of(quoted)):
            required.append(phrase)
        else:
            loose.append(word)
        said.append(quoted or word)
    words = list(_units_of(" ".join(loose)))
    telling = [word for word in words if word not in STOP_WORDS]
    optional = _phrases(telling if telling or required else words)
    compounds = _phrases(loose if telling or required else [" ".join(loose)])
    return Question(
        required=tuple(dict.fromkeys(required)),
        optional=tuple(phrase for phrase in optional if phrase not in required),
        compounds=tuple(phrase for phrase in compounds if phrase[1:] and phrase not in optional),
        pairs=tuple(pair for pair in dict.fromkeys(_pairs(words_of(" ".join(loose)))) if pair not in compounds),
        identifiers=tuple(dict.fromkeys(filter(words_of, identifiers_in(" ".join(said))))),
        dotted=tuple(_phrases(_DOTTED.findall(" ".join(said)))),
        places=tuple(dict.fromkeys(places)),
        whole=title_key(" ".join(said)),
        since=since,
        before=before,
    )


def title_key(title: str) -> str:
    return " ".join(folded(title[:1000]).split())


def address_of(url: str) -> str:
    return host_of(url).removeprefix("www.") + path_of(url)


def names_of(url: str, site: str) -> list[str]:
    """What `site:` may call the place of a page."""
    labels = host_of(url).split(".")
    return [composed(site).lower(), *(".".join(labels[cut:]) for cut in range(len(labels)))]


def _units_of(text: str) -> Iterator[str]:
    """Where a script does not show its words, each pair of characters stands for one."""
    for match in _WORDS.finditer(folded(text)):
        yield from map("".join, pairwise(match[0])) if match[1] and match[1][1:] else [match[0]]


def _phrases(words: list[str]) -> list[Phrase]:
    """One for each set of stems."""
    return [phrase for phrase in {tuple(terms_of(word)): tuple(words_of(word)) for word in words}.values() if phrase]


def _pairs(words: list[str]) -> Iterator[Phrase]:
    """Characters of scripts without spaces are paired already."""
    telling = [place for place, word in enumerate(words) if word not in STOP_WORDS]
    runs = (tuple(words[first : last + 1]) for first, last in pairwise(telling))
    return (run for run in runs if not re.fullmatch(f"[{UNSPACED}]+", "".join(run)))


def place_from(text: str) -> Place:
    name = text.lower().lstrip("*.")
    try:
        url = typed_url(text.lstrip("*.")).url
    except ValueError:
        return Place(name)
    return Place(name, host_of(url), path_of(url) if path_of(url) != "/" else "")
