"""What the user asked of one run of `rot`, and the panel that follows from it."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Self

from webcensus.errors import Refused
from webcensus.fetch.job import Job
from webcensus.lists.cells import quoted
from webcensus.lists.columns import Columns
from webcensus.lists.dated_lists import read_dated_list
from webcensus.lists.seeds import read_seeds
from webcensus.rot import panels
from webcensus.rot.mementos import name_of_archive
from webcensus.rot.options import RotOptions
from webcensus.rot.rows import Member
from webcensus.store.census import real_census
from webcensus.store.history import History, history_of
from webcensus.web.scope import Scope
from webcensus.web.urls import origin_of

CENSUS, LIST, LINKS = "census", "list", "links"
_DEFAULTS = RotOptions().model_dump(include={"per_year", "random_seed"})


@dataclass
class RotJob(Job):
    source: str = CENSUS
    panel: str = CENSUS  # its name: the source, or the names of the lists
    listed: list[Member] = field(default_factory=list)
    sampling: dict[str, int] = field(default_factory=dict)  # what was given of `_DEFAULTS`
    archives: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the user, on how the lists were read

    members: list[Member] = field(default_factory=list)
    goes_on_with: str | None = None
    done: set[tuple[str, str | None]] = field(default_factory=set)
    controls: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, given: RotOptions) -> Self:
        census, columns = real_census(given.census), Columns(given.column)
        # An archive was typed by the user, so the guard treats it as a seed. It is never landed as one.
        job = cls("rot", census, given.over(census.options()), *read_seeds(given.memento, (), Columns(())))
        job.archives = [seed.url for seed in job.new_seeds]
        job.sampling = given.model_dump(include=set(_DEFAULTS), exclude_unset=True)
        if given.links:
            if given.file or job.sampling:
                raise Refused("--links checks every outbound link of the census, and takes no list and no sample size.")
            job.source = job.panel = LINKS
        elif given.file:
            job.source, job.panel = LIST, ", ".join(sorted(Path(path).name for path in given.file))
            for path in given.file:
                job._add_list(path, columns, given.date_column)
        columns.check_each_was_used()
        return job

    def _add_list(self, path: str, columns: Columns, date_column: str | None) -> None:
        urls, problems, dates = columns.read(path, partial(read_dated_list, date_column=date_column))
        found = f"dates from {quoted(dates)}" if dates else "no dates found, so all of it is checked"
        self.notes.append(f"{path}: {found}.")
        self.warnings += problems
        for each in urls:
            self.listed.append(Member(each.typed.url, each.seen_at, False, each.fingerprint, each.typed.is_bare))
            if each.typed.credentials:
                self.credentials[origin_of(each.typed.url)] = each.typed.credentials

    def recorded_options(self) -> dict[str, object]:
        archives = list(map(name_of_archive, self.archives))
        own = {"source": self.source, "panel": self.panel, "goes_on_with": self.goes_on_with, "memento": archives}
        return super().recorded_options() | self.sampling | own

    def check(self) -> None:
        if self.source != LIST and not self.census.exists:
            raise Refused(f"There is no census in {self.census.shown}. Crawl or import one, or name a list of URLs.")
        super().check()

    def join_the_census(self) -> None:
        super().join_the_census()
        if not self.census.parts("runs"):
            self.census.save(self.lasting_options())
        with history_of(self.census) as history:
            self._draw(history, panels.past_rounds(history))
        if not self.members:
            lacking = "no outbound links" if self.source == LINKS else "no pages; name a list of URLs to check"
            raise Refused(f"{self.census.shown} holds {lacking}.")

    def _draw(self, history: History, rounds: list[panels.PastRound]) -> None:
        same = [past for past in rounds if (past.options["source"], past.options["panel"]) == (self.source, self.panel)]
        last = same[-1] if same else None
        self.sampling = {name: (last.options if last else _DEFAULTS)[name] for name in _DEFAULTS} | self.sampling
        last = next((past for past in same[::-1] if past.options["random_seed"] == self.sampling["random_seed"]), None)
        kept = panels.members_of(history, last) if last else []
        self.members = self._panel(history, kept)
        lists = [past for past in rounds if past.options["source"] == LIST]
        if not self.members and self.source == CENSUS and lists:  # a census that has only ever checked lists
            self.source, self.panel, self.sampling = LIST, lists[-1].options["panel"], {}
            self.listed = panels.members_of(history, lists[-1])
            self._draw(history, rounds)
        elif last and not last.is_over and {each.url for each in kept} == {each.url for each in self.members}:
            self.goes_on_with, self.done = last.round_id, panels.done_in(history, last)
            self.controls = panels.answering_in(history, last)

    def _panel(self, history: History, kept: list[Member]) -> list[Member]:
        per_year, seed = self.sampling["per_year"], self.sampling["random_seed"]
        if self.source == LIST:
            return panels.list_panel(self.listed, kept, per_year, seed)
        if self.source == CENSUS:
            return panels.census_panel(history, kept, per_year, seed, panels.uncounted_in(self.census))
        seeds = [seed.url for seed in history.seeds()]
        crawled = self.census.options()
        return panels.links_panel(history, Scope(crawled.scope, crawled.within, seeds) if seeds else None)
