"""The rows that `rot` lands beside its probes."""

from dataclasses import dataclass
from datetime import datetime

from webcensus.web.timemaps import Memento


@dataclass(frozen=True, slots=True)
class Member:
    """One URL of a round's panel. A URL that was drawn for two years is two members and one check."""

    url: str
    seen_at: datetime | None = None
    has_capture: bool = False  # whether the census vouched for its content at that time
    old_ssdeep: str | None = None
    is_bare: bool = False
    round_id: str = ""  # the run that began the round


@dataclass(frozen=True, slots=True)
class Check:
    """Each id is that of the probe which ended a chain of redirects."""

    round_id: str
    url: str
    first_id: str
    second_id: str | None
    sibling_url: str | None
    sibling_id: str | None


@dataclass(frozen=True, slots=True)
class Holding:
    """What one archive's TimeMap says of one URL."""

    round_id: str
    url: str
    archive: str
    probe_id: str
    is_known: bool  # false if the archive gave no usable answer
    copies: list[Memento]
