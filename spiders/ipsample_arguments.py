"""Turn the arguments of an address sample, as text or as values, into its job."""

from ipaddress import IPv4Network, ip_network
from typing import Any

from webcensus.errors import Refused
from webcensus.estimate.addresses import job as sample_job
from webcensus.estimate.addresses.frame import Frame, frame_of
from webcensus.estimate.addresses.job import SampleJob
from webcensus.spiders.arguments import Texts, fetching_options, paths_in, sampling_seed
from webcensus.store.census import real_census
from webcensus.store.options import bounded, checked, items_in
from webcensus.web.addresses import Guard

_LOOPBACK = Frame.of([IPv4Network("127.0.0.0/8")])


def address_job(
    *,
    census: Any = None,
    range: Texts = (),  # noqa: A002
    size: Any = None,
    exclude: Texts = (),
    ports: Texts = (),
    rate: Any = None,
    second_try: Any = None,
    sites_per_address: Any = None,
    pages_per_site: Any = None,
    random_seed: Any = None,
    yes: Any = False,
    **shared: Any,
) -> SampleJob:
    folder = real_census(census)
    options, ranges = fetching_options(folder, shared), list(map(_range, items_in(range)))
    if not ranges or size is None:
        raise Refused("Name the addresses and how many to draw, with --range CIDR and --size N. There is no default.")
    drawn = bounded("size", size, int, 1, sample_job.MOST_ADDRESSES)
    allowed = list(map(ip_network, options.allow_network))
    whole = frame_of(ranges, allowed)
    frame = whole - _exclusions(exclude)
    if not frame:
        cause = (
            "--exclude covers"
            if whole
            else "Unless --allow-network names it, private or reserved space is left out, and that is"
        )
        raise Refused(f"Nothing is left to sample. {cause} all of {', '.join(map(str, ranges))}.")
    # Within loopback nothing leaves the machine.
    usual_rate = sample_job.RATE if frame - _LOOPBACK else sample_job.MOST_RATE
    share = bounded("second_try", second_try, float, 0, 1)
    return SampleJob(
        "sample-ips",
        folder,
        options,
        ranges=tuple(map(str, ranges)),
        frame=frame,
        excluded=len(whole) - len(frame),
        size=min(drawn, len(frame)),
        random_seed=sampling_seed(random_seed),
        ports=_ports(ports),
        rate=bounded("rate", rate, float, 0.01, sample_job.MOST_RATE) or usual_rate,
        probe_timeout=options.timeout if shared.get("timeout") else min(options.timeout, sample_job.PROBE_TIMEOUT),
        second_try=sample_job.SECOND_TRY if share is None else share,
        sites_per_address=bounded("sites_per_address", sites_per_address, float, 0.01, 1_000_000),
        pages_per_site=bounded("pages_per_site", pages_per_site, int, 1, options.max_pages_per_site),
        is_approved=checked("yes", yes),
    )


def _range(text: str) -> IPv4Network:
    try:
        return IPv4Network(text)
    except ValueError as error:
        cause = "IPv6 is too sparse to sample" if ":" in text and "//" not in text else error
        raise Refused(f"--range takes an IPv4 network, such as 10.1.0.0/16, not '{text}' ({cause}).") from None


def _ports(texts: Texts) -> tuple[int, ...]:
    ports = tuple(dict.fromkeys(bounded("ports", word, int, 1, 65535) for word in items_in(texts))) or (80,)
    if len(ports) > sample_job.MOST_PORTS:
        raise Refused(f"--ports takes at most {sample_job.MOST_PORTS} ports.")
    if others := [port for port in ports if not Guard().allows_port("", port)]:
        raise Refused(f"Port {others[0]} belongs to another kind of service. Only web servers are sampled.")
    return ports


def _exclusions(paths: Texts) -> Frame:
    from webcensus.estimate.addresses.exclusions import read_exclusions  # its readers are slow to load

    return Frame(span for path in paths_in(paths) for span in read_exclusions(path).spans)
