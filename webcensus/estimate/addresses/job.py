"""What the user asked of an address sample. For public addresses it shows its plan, and asks first."""

import sys
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from ipaddress import IPv4Network, ip_network
from typing import Self

from webcensus.errors import Refused
from webcensus.estimate.addresses.exclusions import read_exclusions
from webcensus.estimate.addresses.frame import SPECIAL, Frame, FrameGuard, frame_of
from webcensus.estimate.addresses.options import MOST_RATE, PROBE_TIMEOUT, RATE, AddressOptions
from webcensus.fetch.job import Job
from webcensus.store.census import real_census

_LOOPBACK = Frame.of([IPv4Network("127.0.0.0/8")])  # within it, nothing leaves the machine


@dataclass
class SampleJob(Job):
    options: AddressOptions
    _: KW_ONLY
    frame: Frame
    random_seed: int
    excluded: int = 0  # addresses that --exclude took out of the frame
    probe_timeout: float = PROBE_TIMEOUT
    is_direct: bool = True  # a proxy would answer in the place of every address

    @classmethod
    def of(cls, given: AddressOptions) -> Self:
        census = real_census(given.census)
        options, most_pages = given.over(census.options()), census.options().max_pages_per_site
        if (given.pages_per_site or 0) > most_pages:
            raise Refused(f"--pages-per-site takes a whole number from 1 to {most_pages:,}.")
        whole = frame_of(list(given.range), list(map(ip_network, options.allow_network)))
        frame = whole - Frame(span for path in given.exclude for span in read_exclusions(path).spans)
        if not frame:
            private = "Unless --allow-network names it, private or reserved space is left out, and that is"
            cause = "--exclude covers" if whole else private
            raise Refused(f"Nothing is left to sample. {cause} all of {', '.join(map(str, given.range))}.")
        job = cls("sample-ips", census, options, frame=frame, random_seed=given.sampling_seed())
        job.excluded = len(whole) - len(frame)
        job.probe_timeout = given.changes().get("timeout", min(options.timeout, PROBE_TIMEOUT))
        return job

    def recorded_options(self) -> dict[str, object]:
        given = self.options.model_dump(include={"ports", "second_try", "sites_per_address", "pages_per_site"})
        own = {
            name: getattr(self, name) for name in ("ranges", "excluded", "size", "random_seed", "rate", "probe_timeout")
        }
        return super().recorded_options() | given | own | {"frame": len(self.frame)}

    @property
    def ranges(self) -> list[str]:
        return list(map(str, self.options.range))

    @cached_property
    def size(self) -> int:
        return min(self.options.size, len(self.frame))

    @cached_property
    def rate(self) -> float:
        return self.options.rate or (RATE if self.frame - _LOOPBACK else MOST_RATE)

    @property
    def public_addresses(self) -> int:
        return len(self.frame - SPECIAL)

    def plan(self) -> str:
        seconds = self.size * len(self.options.ports) / self.rate
        duration = f"{seconds / 3600:.1f} h" if seconds > 5400 else f"{seconds / 60:.0f} min" if seconds > 90 else ""
        pages = self.options.pages_per_site
        crawling = f", then read up to {pages:,} pages of each site found" if pages else ""
        return (
            f"Plan: draw {self.size:,} of the {len(self.frame):,} addresses in {', '.join(self.ranges)} "
            f"({self.public_addresses:,} public; {self.excluded:,} others excluded; random seed {self.random_seed}).\n"
            f"Ask each for /robots.txt and, if that allows, for / on port "
            f"{' and '.join(map(str, self.options.ports))}, "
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
        if not self.options.yes and not _is_agreed():
            raise Refused("Nothing was sent. To go ahead without being asked, add --yes.")

    def join_the_census(self) -> None:
        self.guard = FrameGuard(frame=self.frame)


def _is_agreed() -> bool:
    if not sys.stdin or not sys.stdin.isatty():
        return False
    print("Go ahead? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
