"""The URL columns that `--column` names."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from webcensus.errors import Refused

T = TypeVar("T")


class Columns:
    """One command reads several files, and each column named need fit only some of them."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._used: set[str] = set()
        self._misfits: dict[str, Refused] = {}

    def read(self, path: str, reader: Callable[[str, str | None], T]) -> T:
        """By the first name that fits, or else by the file's content."""
        refusals = []
        for name in (*self._names, None):
            try:
                listing = reader(path, name)
            except Refused as refusal:
                refusals.append(refusal)
                self._misfits.setdefault(name or "", refusal)
                if path == "-":  # it can be read only once
                    break
            else:
                self._used.add(name or "")
                return listing
        raise refusals[0]

    def check_each_was_used(self) -> None:
        """After a slip in a name, the figures would be those of some other column."""
        if unused := [name for name in self._names if name not in self._used]:
            cause = f": {self._misfits[unused[0]]}" if unused[0] in self._misfits else "."
            raise Refused(f"No file was read by --column '{unused[0]}'{cause}")
