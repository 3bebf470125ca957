"""What a search gives back."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from webcensus.formatting import counted, figure
from webcensus.search.boilerplate import without_template
from webcensus.search.queries import Question
from webcensus.search.snippets import Piece, line_for, snippet_of


@dataclass
class Hit:
    url: str
    site: str
    title: str | None
    text: str
    score: float
    language: str  # that it is stemmed in
    captured_at: datetime  # the last time, within the dates asked for
    _: KW_ONLY
    template: Sequence[int] = ()  # see `boilerplate`
    document_format: str | None = None  # None for a page
    is_current: bool = True  # whether the census's latest answer from its URL is this one
    is_from_live_search: bool = False
    replay_url: str | None = None
    duplicates: int = 0  # other URLs with the same title and text
    similar: int = 0  # translations and near-copies that were met and left out

    @cached_property
    def main_text(self) -> str:
        return without_template(self.text, set(self.template)) if self.template else self.text

    @property
    def line(self) -> str:
        return line_for(self.title, "" if self.title else self.main_text or self.text, self.url)

    @property
    def notes(self) -> list[str]:
        notes = (
            f"captured {self.captured_at:%Y-%m-%d}",
            not self.is_current and "since changed or gone",
            self.is_from_live_search and "found live",
            self.duplicates and f"and {counted(self.duplicates, 'duplicate')}",
            self.similar and f"and {figure(self.similar)} similar",
        )
        return [note for note in notes if isinstance(note, str)]

    def snippet(self, question: Question) -> list[Piece]:
        return snippet_of(self.text, question, self.language, self.main_text)

    def as_record(self, question: Question) -> dict[str, Any]:
        return {
            "url": self.url,
            "title": self.line,
            "score": round(self.score, 4),
            "snippet": "".join(piece.text for piece in self.snippet(question)),
            "site": self.site,
            "duplicates": self.duplicates,
            "similar": self.similar,
            "document_format": self.document_format,
            "captured_at": f"{self.captured_at:%Y-%m-%dT%H:%M:%SZ}",
            "is_current": self.is_current,
            "replay_url": self.replay_url,
            "is_from_live_search": self.is_from_live_search,
        }


@dataclass(frozen=True)
class Results:
    hits: list[Hit]
    total: int  # of matches, with translations and near-copies
    has_more: bool
    has_left_out: bool  # whether any was folded into a better one
