"""Which captures an import takes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from webcensus.archives.readers.records import Skip
from webcensus.lists.dates import dates_between
from webcensus.store.forgotten import Forgotten
from webcensus.web.patterns import Patterns
from webcensus.web.sites import is_under
from webcensus.web.urls import host_of


@dataclass(frozen=True)
class Filters:
    within: tuple[str, ...] = ()
    since: datetime | None = None
    before: datetime | None = None
    exclude: tuple[str, ...] = ()
    reads_documents: bool = True
    forgotten: Forgotten = field(default_factory=Forgotten)

    @classmethod
    def given(
        cls, within: Iterable[str], first: str | None, last: str | None, exclude: Iterable[str] = ()
    ) -> "Filters":
        since, before = dates_between(first, last)
        return cls(tuple(sorted(set(within))), since, before, tuple(sorted(set(exclude))))

    @cached_property
    def _excluded(self) -> Patterns:
        return Patterns(self.exclude)

    def reason_against(self, url: str, captured_at: datetime, files: Iterable[str] | None = None) -> Skip | None:
        """`files` are those that another census had it from."""
        if url in self.forgotten or (files and not self.forgotten.files.isdisjoint(files)):
            return Skip.FORGOTTEN
        if self.within and not any(is_under(host_of(url), suffix) for suffix in self.within):
            return Skip.OUTSIDE_SUFFIX
        if url in self._excluded:
            return Skip.EXCLUDED
        is_outside = (self.since and captured_at < self.since) or (self.before and captured_at >= self.before)
        return Skip.OUTSIDE_DATES if is_outside else None

    def __str__(self) -> str:
        parts = [f"under {' or '.join(self.within)}"] * bool(self.within)
        for word, moment in (("from", self.since), ("before", self.before)):
            parts += [f"{word} {moment:%Y-%m-%d %H:%M:%S}".removesuffix(" 00:00:00")] if moment else []
        parts += [f"not {pattern}" for pattern in self.exclude]
        return ", ".join(parts + ["with documents unread"] * (not self.reads_documents))
