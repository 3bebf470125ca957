"""Keep links, redirects and lists from steering the crawler into private networks."""

from webcensus.fetch.requests import NotSent
from webcensus.fetch.visits import Turn
from webcensus.web.addresses import Guard
from webcensus.web.outcomes import Outcome
from webcensus.web.urls import host_of, port_of


def approve_addresses(turn: Turn, guard: Guard) -> None:
    """Fills in `turn.approved`. Handlers connect there and look nothing up, so a name cannot change meanwhile."""
    host, port, lookup = host_of(turn.visit.url), port_of(turn.visit.url), turn.lookup
    if not guard.allows_port(host, port):
        raise NotSent(turn, Outcome.PORT_GUARDED, f"port {port} belongs to another kind of service")
    allowed = [address for address in lookup.addresses if guard.allows_address(host, port, address)]
    if not allowed:
        raise NotSent(turn, Outcome.ADDRESS_GUARDED, f"{lookup.addresses[0]} is a special-purpose address")
    turn.approved = tuple((address, lookup.port or port) for address in allowed)
