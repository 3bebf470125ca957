"""What the user asked of an address sample. For public addresses it shows its plan, and asks first."""

import sys
from dataclasses import dataclass

from webcensus.errors import Refused
from webcensus.estimate.addresses.frame import SPECIAL, Frame, FrameGuard
from webcensus.fetch.job import Job

MOST_ADDRESSES = 1_000_000
MOST_PORTS = 16
MOST_RATE = 1000
RATE = 50
SECOND_TRY = 0.1
PROBE_TIMEOUT = 10.0  # most addresses never answer, and each would hold a connection for the usual minute


@dataclass(kw_only=True)
class SampleJob(Job):
    ranges: tuple[str, ...]
    frame: Frame
    excluded: int  # addresses that --exclude took out of the frame
    size: int
    random_seed: int
    ports: tuple[int, ...] = (80,)
    rate: float = RATE
    probe_timeout: float = PROBE_TIMEOUT
    second_try: float = SECOND_TRY
    sites_per_address: float | None = None
    pages_per_site: int | None = None
    is_approved: bool = False
    is_direct: bool = True  # a proxy would answer in the place of every address

    def recorded_options(self) -> dict[str, object]:
        names = "ranges excluded size random_seed ports rate probe_timeout second_try sites_per_address pages_per_site"
        own = {name: getattr(self, name) for name in names.split()}
        return super().recorded_options() | own | {"frame": len(self.frame)}

    @property
    def public_addresses(self) -> int:
        return len(self.frame - SPECIAL)

    def plan(self) -> str:
        seconds = self.size * len(self.ports) / self.rate
        duration = f"{seconds / 3600:.1f} h" if seconds > 5400 else f"{seconds / 60:.0f} min" if seconds > 90 else ""
        crawling = f", then read up to {self.pages_per_site:,} pages of each site found" if self.pages_per_site else ""
        return (
            f"Plan: draw {self.size:,} of the {len(self.frame):,} addresses in {', '.join(self.ranges)} "
            f"({self.public_addresses:,} public; {self.excluded:,} others excluded; random seed {self.random_seed}).\n"
            f"Ask each for /robots.txt and, if that allows, for / on port {' and '.join(map(str, self.ports))}, "
            f"at most {self.rate:g} a second ({duration or f'{seconds:.0f} s'} or more){crawling}.\n"
            f"Requests leave this machine directly, and name {self.options.contact} as the contact. Networks may take "
            "them for a scan, so sample only where you are allowed to."
        )

    def check(self) -> None:
        if not self.public_addresses:
            return
        if not self.options.contact:
            raise Refused("Sampling public addresses needs --contact URL_OR_EMAIL, so that their owners can reach you.")
        print(self.plan(), file=sys.stderr)
        if not self.is_approved and not _is_agreed():
            raise Refused("Nothing was sent. To go ahead without being asked, add --yes.")

    def join_the_census(self) -> None:
        self.guard = FrameGuard(frame=self.frame)


def _is_agreed() -> bool:
    if not sys.stdin or not sys.stdin.isatty():
        return False
    print("Go ahead? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
