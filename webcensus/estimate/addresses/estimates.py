"""What a sample of addresses says of its frame: addresses, servers, sites and pages."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from webcensus.estimate.addresses.totals import count_in_frame, total_in_frame
from webcensus.estimate.intervals import Estimate, Interval
from webcensus.estimate.proportions import wilson

METHOD = "ip_sample"
GIANTS = 0.01  # the share of the sites, the largest, that must be counted exactly for the interval of pages to hold
_FEWEST_SITES = 100
_MOST_LEEWAY = 1.5  # how many times more sites there may be, if all servers are as crowded as the known ones

_COUNTS = {
    "addresses": "Only the first try counts, and only the ports that were asked.",
    "servers": "A server counts at its lowest address only; one that DNS does not tie together counts at each.",
    "parked_servers": "The home page offers a domain for sale. They are among the servers and sites.",
    "default_servers": "The home page came with the software. They are among the servers and sites.",
    "closed_servers": "robots.txt answered 200, and forbids the home page. They are among the servers and sites.",
    "other_addresses": "An error, a redirect elsewhere or a bad certificate. They are not among the addresses.",
}


class SampledSite(NamedTuple):
    address: str
    pages: int
    is_capped: bool  # it may have more


class KnownSite(NamedTuple):
    """A site in the frame that the census has read in full, or further than a sampled site would be."""

    pages: int
    is_capped: bool


@dataclass(frozen=True)
class AddressSample:
    frame: int
    drawn: int
    found: Mapping[str, int]  # by quantity; also `silent`, `unreached`, `retried` and `revived`
    given_factor: float | None = None
    resolved_sites: int = 0  # those that the census found in the frame,
    resolved_addresses: int = 0  # and on how many addresses
    sites: Sequence[SampledSite] | None = None  # the known ones apart; None if none were to be crawled
    known_sites: Sequence[KnownSite] = field(default_factory=list)
    is_finished: bool = True

    def count(self, quantity: str) -> Interval:
        return count_in_frame(self.found.get(quantity, 0), self.drawn, self.frame)


def address_estimates(sample: AddressSample) -> list[Estimate]:
    """The estimate to go by comes first."""
    if sample.found.get("unreached", 0) == sample.drawn:
        reason = "No address answered or even refused. This machine's network may be down, or a firewall in the way."
        reason = reason if sample.drawn else "The run stopped before any address had been tried."
        return [Estimate(METHOD, each, None, None, sample.drawn, reason) for each in ("servers", "addresses", "sites")]
    counts = {
        quantity: Estimate(METHOD, quantity, sample.count(quantity), sample.found.get(quantity, 0), sample.drawn, note)
        for quantity, note in _COUNTS.items()
    }
    sites = _sites(sample)
    pages = [] if sample.sites is None else _pages(sample, sample.sites, sites)
    return [counts.pop("servers"), counts.pop("addresses"), sites, *pages, *counts.values(), *_outages(sample)]


def _sites(sample: AddressSample) -> Estimate:
    servers = sample.count("servers")
    plain = Estimate(METHOD, "sites", servers, sample.found.get("servers", 0), sample.drawn, is_lower_bound=True)
    if sample.given_factor:
        return _sites_by_the_given_factor(sample, plain, sample.given_factor)
    if not sample.resolved_addresses:
        return replace(
            plain,
            caveat="A lower bound, at one site a server: the census has resolved no name in these ranges, and no "
            "--sites-per-address was given.",
        )
    factor = sample.resolved_sites / sample.resolved_addresses
    measured = (
        f"{factor:.2f} sites an address, measured from the {sample.resolved_sites:,} sites that the census resolved "
        f"to {sample.resolved_addresses:,} addresses here"
    )
    # Those addresses are no random sample, so their crowding is never carried over to the others.
    further = sample.resolved_sites - sample.resolved_addresses
    sites = Interval(*(each + further for each in servers)) if further > 0 else servers.scaled(factor)
    sites = Interval(*(max(each, sample.resolved_sites) for each in sites))
    if servers.estimate * factor > _MOST_LEEWAY * sites.estimate:
        reason = (
            f"The census knows only crowded addresses: {measured}. The other servers may hold one site each or as "
            f"many, so all that can be said is that there are at least {sites.low:,.0f}. Give --sites-per-address, or "
            "crawl more of the sites in these ranges first."
        )
        return replace(plain, interval=None, caveat=reason)
    caveat = f"A lower bound: {measured}, and at most one on each other server, whose names it does not know."
    return replace(plain, interval=sites, caveat=caveat)


def _sites_by_the_given_factor(sample: AddressSample, plain: Estimate, factor: float) -> Estimate:
    sites = sample.count("servers").scaled(factor)
    seen = max(sample.found.get("servers", 0), sample.resolved_sites, len(sample.sites or ()) + len(sample.known_sites))
    caveat = f"The servers times {factor:g} sites an address: a factor given by the user, taken as exact."
    if sites.estimate < seen:
        reason = f"Only a lower bound. The given factor, {factor:g}, would make fewer sites than were seen."
        return replace(plain, interval=None, observed=seen, floor=seen, caveat=reason)
    return replace(plain, interval=sites._replace(low=max(sites.low, seen)), caveat=caveat, is_lower_bound=False)


def _outages(sample: AddressSample) -> list[Estimate]:
    retried, revived = sample.found.get("retried", 0), sample.found.get("revived", 0)
    if not retried:
        return []
    missed = sample.count("silent").times(Interval(revived / retried, *wilson(revived, retried)))
    missed = Interval(*(max(value, revived) for value in missed))
    caveat = f"{revived:,} of {retried:,} silent ones answered 200 at a second try. They are not among the addresses."
    return [Estimate(METHOD, "outage_addresses", missed, revived, retried, caveat)]


def _pages(sample: AddressSample, sampled: Sequence[SampledSite], sites: Estimate) -> list[Estimate]:
    """The known sites are counted exactly, and the sample stands for the others."""
    every: list[SampledSite | KnownSite] = [*sampled, *sample.known_sites]
    seen, exact = sum(site.pages for site in every), sum(site.pages for site in sample.known_sites)
    if not sample.is_finished or not seen:
        reason = "No sampled site gave a page." if sample.is_finished else "The run stopped before every site was read."
        return [Estimate(METHOD, "pages", None, seen, len(sampled), reason)]
    rest = _pages_of_the_rest(sample, sampled, sites)
    total = Interval(*(exact + value for value in rest))
    capped, largest = sum(site.is_capped for site in every), max(site.pages for site in every) / seen
    doubt = _doubt_about_pages(sample, sampled, sites) if not capped else "capped sites hold more"
    caveat = (
        f"Sites that the census has counted: {len(sample.known_sites):,}. Sampled to stand for the rest: "
        f"{len(sampled):,}. Capped sites: {capped:,}. The largest site holds {largest:.0%} of the pages seen."
    ) + f" Likely a lower bound: {doubt}." * bool(doubt)
    pages = Estimate(METHOD, "pages", total, seen, len(sampled), caveat, bool(doubt))
    return [
        pages if sample.drawn == sample.frame else pages.unless_degenerate(),
        Estimate(METHOD, "capped_sites", None, capped, len(every), subject="capped sites"),
        Estimate(METHOD, "share", None, largest, seen, subject="the largest site's share of the pages seen"),
    ]


def _pages_of_the_rest(sample: AddressSample, sampled: Sequence[SampledSite], sites: Estimate) -> Interval:
    by_address: dict[str, int] = {}
    for site in sampled:
        by_address[site.address] = by_address.get(site.address, 0) + site.pages
    if not any(by_address.values()):
        return Interval(0, 0, 0)
    total = total_in_frame(list(by_address.values()), sample.drawn, sample.frame)
    if not sample.given_factor or not sites.interval:
        return total
    # The factor tells of sites whose names are unknown. They are taken to be like those that were read.
    reached = len(sampled) * sample.frame / sample.drawn
    return total.scaled(max((sites.interval.estimate - len(sample.known_sites)) / reached, 1))


def _doubt_about_pages(sample: AddressSample, sampled: Sequence[SampledSite], sites: Estimate) -> str | None:
    if not sample.given_factor and sample.resolved_sites > sample.resolved_addresses:
        return "addresses are shared here, and sites whose names are unknown cannot be read"
    if not sites.interval:
        return "the number of sites is not known"
    if sample.drawn == sample.frame:
        return None
    giants = sorted((site.pages for site in sample.known_sites), reverse=True)
    needed = math.ceil(GIANTS * sites.interval.low) or 1
    # A sampled site among the largest shows that the census does not know them all.
    if len(giants) < needed or any(site.pages > giants[needed - 1] for site in sampled):
        return "a few giant sites hold most pages, and the census has not counted the largest 1%"
    return "too few sites were sampled to show their spread" if len(sampled) < _FEWEST_SITES else None
