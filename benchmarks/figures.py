"""Repeated runs, their medians and spread, and the verdict on each target."""

import os
from collections.abc import Callable, Iterable, Mapping
from statistics import median
from typing import TypeVar

RUNS = int(os.environ.get("BENCH_RUNS", "3"))

Name = TypeVar("Name")
Result = TypeVar("Result")


def in_turn(contestants: Mapping[Name, Callable[[], Result]]) -> dict[Name, list[Result]]:
    """Each runs once a round, so that a slow spell of the machine falls on all of them."""
    rounds = [{name: run() for name, run in contestants.items()} for _ in range(RUNS)]
    return {name: [results[name] for results in rounds] for name in contestants}


class Figure:
    """One measure over the rounds. It prints as its median, then its least and its greatest."""

    def __init__(self, values: Iterable[float]) -> None:
        self.values = list(values)
        self.median = median(self.values)

    def __truediv__(self, other: "Figure") -> "Figure":
        """Round by round."""
        return Figure(ours / theirs for ours, theirs in zip(self.values, other.values, strict=True))

    def __format__(self, style: str) -> str:
        return f"{self.median:{style}} ({min(self.values):{style}} to {max(self.values):{style}})"


def judged(finding: str, target: str, is_met: bool) -> bool:
    print(f"{'met   ' if is_met else 'MISSED'} {finding}; target: {target}", flush=True)
    return is_met
