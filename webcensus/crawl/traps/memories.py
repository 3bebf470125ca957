"""Where a crawl keeps what its hosts have said, so that it does not hold 64 kB for each of them."""

from collections import OrderedDict
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO
from weakref import finalize

import numpy as np
from numpy.typing import NDArray

from webcensus.crawl.fingerprints import Fingerprints

_SLOTS = 2**15
HOSTS_AT_HAND = 128


class Memories:
    """Those of the hosts last read are at hand. The others wait in a file in `folder` that has no name."""

    def __init__(self, folder: Path | None = None) -> None:
        self.rare = Fingerprints()  # of words, images and links, each with its host
        self._folder = folder
        self._at_hand: OrderedDict[str, NDArray[np.uint16]] = OrderedDict()
        self._offsets: dict[str, int] = {}

    def runs_of(self, host: str) -> NDArray[np.uint16]:
        """Its table of runs of words. Changes to it count until the next call."""
        if host not in self._at_hand:
            runs = self._at_hand[host] = np.zeros(_SLOTS, np.uint16)
            if host in self._offsets:
                self._file.seek(self._offsets[host])
                runs[:] = np.frombuffer(self._file.read(runs.nbytes), np.uint16)
            if len(self._at_hand) > HOSTS_AT_HAND:
                self._put_away(*self._at_hand.popitem(last=False))
        self._at_hand.move_to_end(host)
        return self._at_hand[host]

    def _put_away(self, host: str, runs: NDArray[np.uint16]) -> None:
        self._file.seek(self._offsets.setdefault(host, len(self._offsets) * runs.nbytes))
        self._file.write(runs.tobytes())

    @cached_property
    def _file(self) -> IO[bytes]:
        file = TemporaryFile(dir=self._folder)  # noqa: SIM115
        finalize(self, file.close)
        return file
