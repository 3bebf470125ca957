"""A set of hashes at about ten bytes each, where Python's own takes sixty."""

from collections import defaultdict
from struct import Struct

_BUCKETS = 2**16
_packed = Struct("q").pack


class Fingerprints:
    def __init__(self) -> None:
        self._buckets: defaultdict[int, bytearray] = defaultdict(bytearray)
        self._count = 0

    def __contains__(self, fingerprint: int) -> bool:
        return _packed(fingerprint) in self._buckets[fingerprint % _BUCKETS]

    def __len__(self) -> int:
        return self._count

    def add(self, fingerprint: int) -> bool:
        """Whether it was new."""
        bucket, packed = self._buckets[fingerprint % _BUCKETS], _packed(fingerprint)
        if packed in bucket:
            return False
        bucket += packed
        self._count += 1
        return True

    def discard(self, fingerprint: int) -> None:
        bucket, packed = self._buckets[fingerprint % _BUCKETS], _packed(fingerprint)
        if (start := bucket.find(packed)) >= 0:
            del bucket[start : start + len(packed)]
            self._count -= 1
