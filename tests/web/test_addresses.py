"""Pure functions only: no packet goes to any of these addresses."""

from ipaddress import ip_network

import pytest

from webcensus.web.addresses import Guard, is_special

SPECIAL = """0.0.0.0 10.1.2.3 100.64.0.1 127.9.9.9 169.254.169.254 172.31.255.255 192.0.0.8 192.168.1.1 198.19.0.1
    224.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd00:ec2::254 ff02::1 2001:db8::1 2001::1
    2002:7f00:1:: ::ffff:127.0.0.1 ::ffff:10.0.0.1 64:ff9b::a9fe:a9fe 64:ff9b:1::1 ::7f00:1""".split()  # noqa: SIM905
ORDINARY = "9.255.255.255 11.0.0.0 100.63.255.255 172.32.0.0 2600::1 ::ffff:11.0.0.0 64:ff9b::b00:0".split()  # noqa: SIM905


@pytest.mark.parametrize("address", SPECIAL + ORDINARY)
def test_special_purpose_addresses_are_known_in_any_spelling(address):
    assert is_special(address) is (address in SPECIAL)


def test_only_the_typed_host_and_port_and_the_allowed_network_are_exempt():
    guard = Guard([ip_network("10.1.0.0/16")], frozenset({("intranet", 8080)}))
    assert guard.allows_address("intranet", 8080, "192.168.0.1")
    assert not guard.allows_address("intranet", 80, "192.168.0.1")
    assert not guard.allows_address("other", 8080, "192.168.0.1")
    assert guard.allows_address("other", 80, "10.1.2.3")
    assert not guard.allows_address("other", 80, "10.2.0.0")
    assert not guard.allows_port("other", 25)
    assert guard.allows_port("other", 8443)
