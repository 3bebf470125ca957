from ipaddress import IPv4Network
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from webcensus.errors import Refused
from webcensus.fetch.options import FetchOptions, SampleOptions
from webcensus.options import AS_WORDS, Mark, Texts, option
from webcensus.web.addresses import Guard

RATE, MOST_RATE = 50, 1000
PROBE_TIMEOUT = 10  # most addresses never answer, and each would hold a connection for the usual minute


def _range(text: str) -> IPv4Network:
    try:
        return IPv4Network(text)
    except ValueError as error:
        cause = "IPv6 is too sparse to sample" if ":" in text and "//" not in text else error
        raise Refused(f"--range takes an IPv4 network, such as 10.1.0.0/16, not '{text}' ({cause}).") from None


def _web_port(port: int) -> int:
    if not Guard().allows_port("", port):
        raise Refused(f"Port {port} belongs to another kind of service. Only web servers are sampled.")
    return port


_Ranges = Annotated[tuple[Annotated[IPv4Network, BeforeValidator(_range)], ...], Field(min_length=1), AS_WORDS]
_Port = Annotated[int, Field(ge=1, le=65535), AfterValidator(_web_port)]


class AddressOptions(SampleOptions, FetchOptions):
    range: _Ranges = option(..., "CIDR", "IPv4 addresses to draw from.")
    size: int = option(..., "N", "How many addresses to draw.", least=1, most=1_000_000)
    exclude: Texts = option((), "FILE", "Addresses, networks and ranges to leave alone.")
    ports: Annotated[tuple[_Port, ...], Field(min_length=1, max_length=16), AS_WORDS] = option(
        (80,), "N,N...", "443 and 8443 use HTTPS.", takes="up to 16 whole numbers from 1 to 65,535"
    )
    rate: float | None = option(
        None, "N", f"New addresses and ports a second. Default: {RATE}; on loopback {MOST_RATE}.",
        least=0.01, most=MOST_RATE, takes="a number",
    )  # fmt: skip
    second_try: float = option(
        0.1, "SHARE", "Of silent addresses, the share to ask again.", least=0, most=1, takes="a number"
    )
    sites_per_address: float | None = option(
        None, "FACTOR", "Default: one, plus the further sites that the census has found on shared addresses.",
        least=0.01, most=1_000_000, takes="a number",
    )  # fmt: skip
    pages_per_site: int | None = option(
        None, "N", "Read up to this many pages of each site found, and estimate pages.", least=1
    )
    yes: bool = option(False, "", "Sample public addresses without asking first.")
    timeout: float = option(
        60.0, "SECONDS", f"The longest that one request may take. Default: {PROBE_TIMEOUT} for a probe.",
        Mark.LASTING, least=0.01,
    )  # fmt: skip
