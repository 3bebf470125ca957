"""Keep links, redirects and lists from steering the crawler into private networks."""

from scrapy import Request

from webcensus.fetch.job import Job
from webcensus.fetch.requests import NotSent, turn_of
from webcensus.web.outcomes import Outcome
from webcensus.web.urls import host_of, port_of


class AddressGuard:
    """Fills in `turn.approved`. Handlers connect there and look nothing up, so a name cannot change meanwhile."""

    def __init__(self, job: Job) -> None:
        self._job = job

    def process_request(self, request: Request) -> None:
        turn, host, port = turn_of(request), host_of(request.url), port_of(request.url)
        lookup, guard = turn.lookup, self._job.guard
        if not guard.allows_port(host, port):
            raise NotSent(turn, Outcome.PORT_GUARDED, f"port {port} belongs to another kind of service")
        allowed = [address for address in lookup.addresses if guard.allows_address(host, port, address)]
        if not allowed:
            raise NotSent(turn, Outcome.ADDRESS_GUARDED, f"{lookup.addresses[0]} is a special-purpose address")
        turn.approved = tuple((address, lookup.port or port) for address in allowed)
