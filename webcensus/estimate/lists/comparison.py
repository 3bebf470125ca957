"""What the user asked `estimate` to compare, read and checked before anything is landed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from os.path import realpath
from pathlib import PurePath

from webcensus.errors import Refused
from webcensus.estimate.lists.compared import ArchiveReader, ComparedList, read_compared
from webcensus.estimate.lists.options import EstimateOptions
from webcensus.estimate.lists.overlaps import MOST_LISTS
from webcensus.estimate.lists.within import endings_of
from webcensus.estimate.rows import WITHIN, land_list
from webcensus.lists.columns import Columns
from webcensus.store.census import Census
from webcensus.store.runs import Run
from webcensus.web.urls import path_of

_NEARLY_ALL = 0.95


@dataclass(frozen=True)
class Comparison:
    lists: list[ComparedList]
    is_uniform: list[bool]
    unit: str = "url"
    within: list[str] = field(default_factory=list)  # as the user named it
    suffixes: set[str] = field(default_factory=set)
    is_lycos: bool = False
    problems: list[str] = field(default_factory=list)

    def land_in(self, census: Census) -> None:
        """The caller holds the census."""
        census.save(census.options())
        described = [
            {"name": each.name, "is_uniform": is_uniform, "origins": each.origins, "unusable_lines": len(each.problems)}
            for each, is_uniform in zip(self.lists, self.is_uniform, strict=True)
        ]
        options = {"unit": self.unit, "within": self.within, "lycos": self.is_lycos, "lists": described}
        run = Run(census, "estimate", None, options)
        land_list(run, WITHIN, dict.fromkeys(f"https://{suffix}/" for suffix in sorted(self.suffixes)))
        for number, each in enumerate(self.lists, 1):
            land_list(run, number, each.sizes)
        run.end("finished")


def comparison_of(options: EstimateOptions, read_archive: ArchiveReader | None = None) -> Comparison:
    paths, within, uniform = options.lists, options.within, options.uniform
    if not 2 <= len(paths) <= MOST_LISTS:
        raise Refused(f"Name from 2 to {MOST_LISTS} lists or census folders, such as `webcensus estimate a.csv b.csv`.")
    declared = set(map(realpath, uniform))
    if strangers := [path for path in uniform if realpath(path) not in map(realpath, paths)]:
        raise Refused(f"--uniform takes one of the lists being compared, and {strangers[0]} is not among them.")
    named = Columns(options.column)
    lists = _named_apart([read_compared(path, named, read_archive) for path in paths], paths)
    suffixes, problems = endings_of(within, named)
    named.check_each_was_used()
    unit = options.unit or _unit_of(lists)
    return Comparison(
        lists,
        # A walk gives each page the same chance, and so favours large hosts.
        [
            realpath(path) in declared or (each.is_uniform_in_urls and unit == "url")
            for path, each in zip(paths, lists, strict=True)
        ],
        unit,
        [PurePath(text).name for text in within],
        suffixes,
        options.lycos,
        problems + [problem for each in lists for problem in each.problems],
    )


def _named_apart(lists: list[ComparedList], paths: Sequence[str]) -> list[ComparedList]:
    names = Counter(each.name for each in lists)
    for number, (each, path) in enumerate(zip(lists, paths, strict=True), 1):
        if names[each.name] > 1:
            folder = PurePath(realpath(path)).parent.name
            each.name = f"{folder}/{each.name} (list {number})"
    return lists


def _unit_of(lists: list[ComparedList]) -> str:
    """A list of hosts says nothing of URLs, so one is enough. Home pages written in full are URLs, if all are."""
    of_hosts = [
        each for each in lists if sum(path_of(url) == "/" for url in each.sizes) >= _NEARLY_ALL * len(each.sizes)
    ]
    return "host" if any(each.is_bare or len(of_hosts) < len(lists) for each in of_hosts) else "url"
