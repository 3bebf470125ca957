"""The IPv4 addresses that a sample may be drawn from."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address
from itertools import accumulate
from random import Random

from webcensus.web.addresses import SPECIAL_IPV4, Guard, Network

Span = tuple[int, int]  # the first address, and the one after the last


class Frame:
    def __init__(self, spans: Iterable[Span]) -> None:
        self.spans: list[Span] = []
        for start, end in sorted(spans):
            if self.spans and start <= self.spans[-1][1]:
                self.spans[-1] = (self.spans[-1][0], max(end, self.spans[-1][1]))
            elif start < end:
                self.spans.append((start, end))
        self._starts = [start for start, _ in self.spans]
        self._places = [0, *accumulate(end - start for start, end in self.spans)]

    @classmethod
    def of(cls, networks: Iterable[Network]) -> "Frame":
        return cls((int(each[0]), int(each[-1]) + 1) for each in networks if each.version == 4)

    def __len__(self) -> int:
        return self._places[-1]

    def __contains__(self, address: str) -> bool:
        parsed = ip_address(address)
        span = bisect_right(self._starts, int(parsed)) - 1
        return parsed.version == 4 and span >= 0 and int(parsed) < self.spans[span][1]

    def __sub__(self, other: "Frame") -> "Frame":
        # What neither lies outside this frame nor in the other.
        return Frame([*self._outside().spans, *other.spans])._outside()

    def draw(self, size: int, seed: int) -> list[str]:
        """Without replacement and in random order, so that any first part of it is a sample too."""
        return [self._address_at(place) for place in Random(f"{seed} draw").sample(range(len(self)), size)]

    def _address_at(self, place: int) -> str:
        span = bisect_right(self._places, place) - 1
        return str(IPv4Address(self._starts[span] + place - self._places[span]))

    def _outside(self) -> "Frame":
        edges = [0, *(edge for span in self.spans for edge in span), 2**32]
        return Frame(zip(edges[::2], edges[1::2], strict=True))


SPECIAL = Frame.of(SPECIAL_IPV4)


def frame_of(ranges: Iterable[Network], allowed: Iterable[Network]) -> Frame:
    """The ranges, less special-purpose addresses outside the allowed networks."""
    return Frame.of(ranges) - (SPECIAL - Frame.of(allowed))


@dataclass(frozen=True, kw_only=True)
class FrameGuard(Guard):
    """No redirect, not even that of a robots.txt, may lead out of the frame."""

    frame: Frame

    def allows_address(self, host: str, port: int, address: str) -> bool:
        return address in self.frame
