"""Ask drawn addresses for their home pages, and silent ones a second time."""

import asyncio
import math
import time
from dataclasses import dataclass
from ipaddress import IPv4Address
from random import Random

from webcensus.estimate.addresses.job import SampleJob
from webcensus.estimate.rows import LIGHT_ROW_BYTES, Draw
from webcensus.fetch.probes import ProbeSession, for_each
from webcensus.store.rows import Capture
from webcensus.web.outcomes import Outcome
from webcensus.web.urls import DEFAULT_PORTS, host_of, is_fetchable

_AT_ONCE = 2000
_TLS_PORTS = (443, 8443)
_CLOSED = {Outcome.ROBOTS_DISALLOWED, Outcome.WALL}
_SILENT = {Outcome.REFUSED, Outcome.TIMEOUT, Outcome.UNREACHABLE}
_MOST_NAMES = 3
_FEWEST_SECOND_TRIES = 100
_DELAYS_BEFORE_SECOND_TRY = 30
_BURST_SECONDS = 0.05


@dataclass(frozen=True)
class Server:
    addresses: tuple[str, ...]  # those in the frame, the lowest first
    home_url: str | None  # None if robots.txt forbids it
    home_hash: str | None


class AddressProbes:
    def __init__(self, session: ProbeSession, job: SampleJob) -> None:
        self.servers: list[Server] = []  # those that were drawn at their lowest address
        self.answering = self.unroutable = 0
        self._session, self._job = session, job
        self._silent: list[tuple[int, str, float]] = []
        self._due, self._gate = 0.0, asyncio.Lock()

    async def try_each(self) -> None:
        self._session.planned += self._job.size
        await for_each(enumerate(self._job.frame.draw(self._job.size, self._job.random_seed), 1), self._try, _AT_ONCE)

    async def try_some_again(self) -> None:
        share, silent = self._job.options.second_try, sorted(self._silent)
        count = min(max(math.ceil(share * len(silent)), _FEWEST_SECOND_TRIES), len(silent)) if share else 0
        self._session.planned += count
        await for_each(Random(f"{self._job.random_seed} again").sample(silent, count), self._try_again, _AT_ONCE)

    async def _try(self, drawn: tuple[int, str]) -> None:
        position, address = drawn
        answers = await self._ask_each_port(address)
        self.unroutable += all(capture.outcome is Outcome.UNREACHABLE for capture in answers)
        homes = [capture for capture in answers if capture.status == 200]
        name, peers = None, tuple[str, ...]()
        if homes or any(capture.outcome in _CLOSED for capture in answers):
            self.answering += 1
            name, peers = await self._name_and_peers(address)
            if not peers or peers[0] == address:
                url, body_hash = (homes[0].url, homes[0].body_hash) if homes else (None, None)
                self.servers.append(Server(peers or (address,), url, body_hash))
        elif all(capture.outcome in _SILENT and capture.status is None for capture in answers):
            self._silent.append((position, address, time.monotonic()))
        self._land(position, address, answers, name, peers, is_second_try=False)

    async def _try_again(self, silent: tuple[int, str, float]) -> None:
        position, address, first_tried_at = silent
        await asyncio.sleep(first_tried_at + _DELAYS_BEFORE_SECOND_TRY * self._job.options.delay - time.monotonic())
        await self._session.wait_to_try_again(_home_url(address, self._job.options.ports[-1]))
        self._land(position, address, await self._ask_each_port(address), None, (), is_second_try=True)

    def _land(
        self,
        position: int,
        address: str,
        answers: list[Capture],
        name: str | None,
        peers: tuple[str, ...],
        *,
        is_second_try: bool,
    ) -> None:
        run = self._session.run
        for port, capture in zip(self._job.options.ports, answers, strict=True):
            draw = Draw(run.id, position, address, port, is_second_try, capture.capture_id, name, peers)
            run.note("draws", draw, LIGHT_ROW_BYTES)
        self._session.done += 1

    async def _ask_each_port(self, address: str) -> list[Capture]:
        answers = []
        for port in self._job.options.ports:
            await self._keep_to_the_rate()
            answer = await self._answer_of(address, _home_url(address, port))
            # Certificates are made out to names.
            if answer.outcome is Outcome.TLS_FAILURE and (name := (await self._name_and_peers(address))[0]):
                by_name = await self._answer_of(address, _home_url(name, port))
                answer = by_name if by_name.status else answer
            answers.append(answer)
        return answers

    async def _keep_to_the_rate(self) -> None:
        async with self._gate:
            self._due = max(self._due + 1 / self._job.rate, time.monotonic() - _BURST_SECONDS)
            if self._due > time.monotonic():
                await asyncio.sleep(self._due - time.monotonic())

    async def _answer_of(self, address: str, url: str) -> Capture:
        """The first 200, or else the last answer, along the redirects that stay at this address."""
        hosts, hops = {address, host_of(url)}, []
        for _ in range(_MOST_NAMES):
            hops += await self._session.follow(url, lambda target: is_fetchable(target) and host_of(target) in hosts)
            url = hops[-1].redirect_to or ""
            if not is_fetchable(url) or host_of(url) in hosts:
                break
            if address not in (await self._session.resolver.look_up(host_of(url))).addresses:
                break
            hosts.add(host_of(url))
        answered = [hop for hop in hops if hop.status or hop.outcome in _CLOSED] or hops
        return next((hop for hop in hops if hop.status == 200), answered[-1])

    async def _name_and_peers(self, address: str) -> tuple[str | None, tuple[str, ...]]:
        """Reverse look-up, then forward. A name counts only if it leads back to the address.

        Addresses outside the frame are passed over: a server whose lowest lay there could never be counted.
        """
        name = await self._session.resolver.name_of(address)
        found = (await self._session.resolver.look_up(name)).addresses if name else ()
        if address not in found:
            return None, ()
        return name, tuple(sorted((each for each in found if each in self._job.frame), key=IPv4Address))


def _home_url(host: str, port: int) -> str:
    scheme = "https" if port in _TLS_PORTS else "http"
    return f"{scheme}://{host}{f':{port}' * (port != DEFAULT_PORTS[scheme])}/"
