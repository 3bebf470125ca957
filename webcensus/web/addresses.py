"""Which addresses and ports a crawler must leave alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

Network = IPv4Network | IPv6Network


def _networks(blocks: str) -> tuple[Network, ...]:
    return tuple(map(ip_network, blocks.split()))


# IANA's special-purpose registries, and multicast. Python's `is_global` differs between patch releases.
SPECIAL_IPV4 = _networks("""
    0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24
    192.31.196.0/24 192.52.193.0/24 192.88.99.0/24 192.168.0.0/16 192.175.48.0/24 198.18.0.0/15
    198.51.100.0/24 203.0.113.0/24 224.0.0.0/4 240.0.0.0/4
""")
_SPECIAL_IPV6 = _networks("2001::/23 2001:db8::/32 2002::/16 2620:4f:8000::/48 3fff::/20")
_GLOBAL_UNICAST = IPv6Network("2000::/3")
_CARRYING_IPV4 = _networks("::ffff:0:0/96 64:ff9b::/96")

# Mail, shell, name and chat services and their kin: a link must not make us talk to them.
_OTHER_SERVICES = frozenset(
    {7, 9, 19, 20, 22, 23, 25, 53, 110, 111, 119, 135, 139, 143, 179, 389, 445, 465, 514, 515, 587, 636}
    | {993, 995, 2049, 3306, 5060, 5432, 6379, 6667, 6697, 11211}
)


@lru_cache(4096)
def _reached_by(address: str) -> IPv4Address | IPv6Address:
    parsed = ip_address(address)
    if any(parsed in network for network in _CARRYING_IPV4):
        return IPv4Address(int(parsed) & 0xFFFFFFFF)
    return parsed


def is_special(address: str) -> bool:
    reached = _reached_by(address)
    if isinstance(reached, IPv4Address):
        return any(reached in network for network in SPECIAL_IPV4)
    return reached not in _GLOBAL_UNICAST or any(reached in network for network in _SPECIAL_IPV6)


@dataclass(frozen=True)
class Guard:
    allowed_networks: Iterable[Network] = ()
    typed: frozenset[tuple[str, int]] = frozenset()  # the hosts and ports of seeds typed by the user

    def allows_address(self, host: str, port: int, address: str) -> bool:
        return (
            (host, port) in self.typed
            or any(_reached_by(address) in network for network in self.allowed_networks)
            or not is_special(address)
        )

    def allows_port(self, host: str, port: int) -> bool:
        return port not in _OTHER_SERVICES or (host, port) in self.typed
