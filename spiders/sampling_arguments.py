"""Turn the arguments of the spiders that sample, as text or as values, into jobs."""

import secrets
from collections.abc import Callable, Iterable
from ipaddress import IPv4Network, ip_network
from typing import Any

from webcensus.crawl import sample_job, walk_job
from webcensus.crawl.sample_job import SampleJob
from webcensus.crawl.walk_job import WalkJob
from webcensus.errors import Refused
from webcensus.spiders.arguments import add_seeds
from webcensus.store.census import Census, real_census
from webcensus.store.options import Options
from webcensus.web.address_frame import Frame, frame_of
from webcensus.web.addresses import Guard

Texts = str | Iterable[str]

_SHARED_OPTIONS = ("delay", "contact", "allow_network", "timeout")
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
    options, ranges = _options(folder, shared), list(map(_range, _words(range)))
    if not ranges or size is None:
        raise Refused("Name the addresses and how many to draw, with --range CIDR and --size N. There is no default.")
    drawn = _number("size", size, int, 1, sample_job.MOST_ADDRESSES)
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
    share = _number("second_try", second_try, float, 0, 1)
    return SampleJob(
        "sample-ips",
        folder,
        options,
        ranges=tuple(map(str, ranges)),
        frame=frame,
        excluded=len(whole) - len(frame),
        size=min(drawn, len(frame)),
        random_seed=_random_seed(random_seed),
        ports=_ports(ports),
        rate=_number("rate", rate, float, 0.01, sample_job.MOST_RATE) or usual_rate,
        probe_timeout=options.timeout if shared.get("timeout") else min(options.timeout, sample_job.PROBE_TIMEOUT),
        second_try=sample_job.SECOND_TRY if share is None else share,
        sites_per_address=_number("sites_per_address", sites_per_address, float, 0.01, 1_000_000),
        pages_per_site=_number("pages_per_site", pages_per_site, int, 1, options.max_pages_per_site),
        is_approved=str(yes).lower() in ("true", "yes", "y", "1"),
    )


def walking_job(
    *,
    census: Any = None,
    seed: Texts = (),
    seeds: Texts = (),
    column: str | None = None,
    steps: Any = None,
    walks: Any = None,
    index: Texts = (),
    base: str | None = None,
    scope: Any = None,
    within: Any = None,
    random_seed: Any = None,
    **shared: Any,
) -> WalkJob:
    folder, bounds = real_census(census), Options().updated({"scope": scope, "within": within})
    if steps is None:
        raise Refused("Say how far to walk, with --steps N. Some thousands are needed for an interval.")
    job = WalkJob(
        "walk",
        folder,
        _options(folder, shared),
        steps=_number("steps", steps, int, 1, walk_job.MOST_STEPS),
        walks=_number("walks", walks, int, walk_job.WALKS, walk_job.MOST_WALKS) or walk_job.WALKS,
        random_seed=_random_seed(random_seed),
        scope_kind=bounds.scope,
        within=bounds.within,
        other_censuses=list(map(_index, _paths(index))),
    )
    add_seeds(job, seed, seeds, column)
    if base:
        from webcensus.inputs.compared import Columns, read_compared  # its readers are slow to load

        columns = Columns([column] if column else [])
        listed = read_compared(base, columns)
        if not seeds:
            columns.check_each_was_used()
        job.base_name, job.base = listed.name, listed.sizes
        job.warnings += listed.problems
    return job


def _options(census: Census, given: dict[str, Any]) -> Options:
    if unknown := [name for name in given if name not in _SHARED_OPTIONS]:
        raise Refused(f"There is no option --{unknown[0].replace('_', '-')}.")
    return census.options().updated(given)


def _words(texts: Texts) -> list[str]:
    return list(dict.fromkeys((texts if isinstance(texts, str) else " ".join(texts)).replace(",", " ").split()))


def _paths(texts: Texts) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _number(name: str, value: object, kind: Callable[[str], float], least: float, most: float) -> Any:
    if value is None:
        return None
    try:
        if least <= (number := kind(str(value))) <= most:
            return number
    except ValueError:
        pass
    wanted = "a whole number" if kind is int else "a number"
    raise Refused(f"--{name.replace('_', '-')} takes {wanted} from {least:,} to {most:,}, not '{value}'.")


def _random_seed(value: object) -> int:
    """Two runs that name none must not repeat one sample."""
    return secrets.randbelow(10**6) if value is None else int(_number("random_seed", value, int, 0, 2**63 - 1))


def _range(text: str) -> IPv4Network:
    try:
        return IPv4Network(text)
    except ValueError as error:
        cause = "IPv6 is too sparse to sample" if ":" in text and "//" not in text else error
        raise Refused(f"--range takes an IPv4 network, such as 10.1.0.0/16, not '{text}' ({cause}).") from None


def _ports(texts: Texts) -> tuple[int, ...]:
    ports = tuple(dict.fromkeys(_number("ports", word, int, 1, 65535) for word in _words(texts))) or (80,)
    if len(ports) > sample_job.MOST_PORTS:
        raise Refused(f"--ports takes at most {sample_job.MOST_PORTS} ports.")
    if others := [port for port in ports if not Guard().allows_port("", port)]:
        raise Refused(f"Port {others[0]} belongs to another kind of service. Only web servers are sampled.")
    return ports


def _exclusions(paths: Texts) -> Frame:
    from webcensus.inputs.exclusions import read_exclusions  # its readers are slow to load

    return Frame(span for path in _paths(paths) for span in read_exclusions(path).spans)


def _index(path: str) -> Census:
    census = Census(path)
    if not census.exists:
        raise Refused(f"--index takes a census folder, and there is no census in {census.shown}.")
    census.options()  # refuses a newer format
    return census
