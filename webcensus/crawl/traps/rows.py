"""The row of `raw/traps`."""

from dataclasses import dataclass, field
from datetime import datetime

from webcensus.store.rows import now


@dataclass(frozen=True, slots=True)
class Cut:
    """URLs of a host that are no longer asked for: those of a template, or repeats by a parameter."""

    host: str
    pattern: str
    example_url: str
    requests: int
    template: str | None = None
    parameter: str | None = None
    cut_at: datetime = field(default_factory=now)
