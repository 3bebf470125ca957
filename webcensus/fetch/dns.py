"""Host names to addresses, and back."""

import asyncio
import random
import socket
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from ipaddress import ip_address
from pathlib import Path

from webcensus.errors import Refused
from webcensus.fetch.open_files import connections_at_once
from webcensus.web.outcomes import Outcome
from webcensus.web.sites import is_address
from webcensus.web.typed import typed_url
from webcensus.web.urls import host_of

_KEPT_SECONDS = 300
_CONTROLS = 5
_CONTROLS_KEPT = 1000
_OUTAGE_SECONDS = 1
_NO_SUCH_NAME = {socket.EAI_NONAME, getattr(socket, "EAI_NODATA", socket.EAI_NONAME)}


@dataclass(frozen=True, slots=True)
class Lookup:
    addresses: tuple[str, ...] = ()
    failure: Outcome | None = None
    port: int | None = None  # from a table of names, in place of the URL's
    expires_at: float = field(default_factory=lambda: time.monotonic() + _KEPT_SECONDS)


class Resolver:
    """Asks the system's resolver or, if the census has a table of names, only that."""

    def __init__(self, table_file: Path) -> None:
        self._table = _read_table(table_file) if table_file.exists() else None
        # As in a hosts file, an address is known by the first name that it stands beside.
        self._reverse = {each: name for name, entry in reversed((self._table or {}).items()) for each in entry[0]}
        self._threads = ThreadPoolExecutor(min(64, connections_at_once() // 2), "resolver")
        self._controls: dict[str, None] = {}  # names that have resolved, the latest last
        self._control: asyncio.Future[bool] | None = None
        self._down_until = 0.0

    def recall(self, hosts: Iterable[str]) -> None:
        """Hosts that answered earlier runs, the latest first."""
        self._controls = dict.fromkeys(reversed([host for host in hosts if not is_address(host)]))

    async def look_up(self, host: str) -> Lookup:
        if is_address(host):
            return Lookup((host.strip("[]"),))
        if self._table is not None:
            addresses, port = self._table.get(host, ((), None))
            return Lookup(addresses, port=port) if addresses else Lookup(failure=Outcome.NO_SUCH_HOST)
        lookup = await self._ask(host)
        if not (lookup.failure and self._controls):
            return lookup
        # A resolver that is cut off may deny every name, so a failure counts only between two good answers.
        if await self._is_working():
            lookup = await self._ask(host)
            if lookup.addresses or await self._is_working():
                return lookup
        return Lookup(failure=Outcome.OWN_OUTAGE)

    async def _ask(self, host: str) -> Lookup:
        lookup = await asyncio.get_running_loop().run_in_executor(self._threads, _ask_the_system, host)
        if lookup.addresses:
            self._controls.pop(host, None)
            self._controls[host] = None
            if len(self._controls) > _CONTROLS_KEPT:
                del self._controls[next(iter(self._controls))]
        return lookup

    async def _is_working(self) -> bool:
        """Whether a name that is known to be good resolves now. Names that fail together share the question."""
        if time.monotonic() < self._down_until:
            return False
        if self._control and not self._control.done():  # it was put before this name failed
            await asyncio.wait([self._control])
        if not self._control or self._control.done():
            self._control = asyncio.ensure_future(self._ask_controls())
        return await asyncio.shield(self._control)

    async def _ask_controls(self) -> bool:
        *others, latest = self._controls
        for name in [latest, *random.sample(others, min(len(others), _CONTROLS - 1))]:
            if (await self._ask(name)).addresses:
                return True
        self._down_until = time.monotonic() + _OUTAGE_SECONDS
        return False

    async def name_of(self, address: str) -> str | None:
        """The reverse look-up."""
        if self._table is not None:
            return self._reverse.get(address)
        return await asyncio.get_running_loop().run_in_executor(self._threads, _ask_for_a_name, address)

    def close(self) -> None:
        if self._control:
            self._control.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)


def _ask_the_system(host: str) -> Lookup:
    try:
        found = socket.getaddrinfo(host.encode(), None, type=socket.SOCK_STREAM)
    except OSError as error:
        return Lookup(failure=Outcome.NO_SUCH_HOST if error.errno in _NO_SUCH_NAME else Outcome.DNS_FAILURE)
    # Sorted, so that hosts behind one rotating set of addresses share one limit.
    return Lookup(tuple(sorted({str(entry[4][0]) for entry in found}, key=lambda a: (":" in a, a))))


def _ask_for_a_name(address: str) -> str | None:
    try:
        return host_of(typed_url(socket.getnameinfo((address, 0), socket.NI_NAMEREQD)[0]).url)
    except (OSError, ValueError):  # whoever holds the address writes its name
        return None


def _read_table(path: Path) -> dict[str, tuple[tuple[str, ...], int | None]]:
    """Lines of `NAME ADDRESS [PORT]`. A name may have a line for each of several addresses."""
    table: dict[str, tuple[tuple[str, ...], int | None]] = {}
    for number, line in enumerate(path.read_text(encoding="utf-8-sig", errors="replace").splitlines(), 1):
        if fields := line.partition("#")[0].lower().split():
            try:
                earlier = table.get(fields[0], ((), None))[0]
                addresses = tuple(dict.fromkeys((*earlier, str(ip_address(fields[1])))))
                table[fields[0]] = (addresses, int(fields[2]) if fields[2:] else None)
            except (ValueError, IndexError):
                raise Refused(f"{path} line {number} is not NAME ADDRESS [PORT].") from None
    return table
