"""Samples a /16 of planted servers, and notes every connection that is tried. Run only inside `closed-net`."""

import json
import resource
import socket
import sys
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from random import Random
from threading import Thread

from tests.support.commands import webcensus
from tests.support.network import DEFAULT, PARKED, Planted, planted

BLOCK, EXCLUDED, OUTSIDE = IPv4Network("127.42.0.0/16"), IPv4Network("127.42.128.0/21"), "127.43.0.1"
_SYN, _ACK = 0x02, 0x10


def servers():
    """Those that count: plain ones, ones with three addresses, ones with four sites, parked and default ones."""
    random = Random(0)
    free = random.sample([str(address) for address in BLOCK if address not in EXCLUDED], 1000)
    shapes = [(1, 1)] * 400 + [(3, 1)] * 100 + [(1, 4)] * 50
    return [
        Planted(
            [free.pop() for _ in range(addresses)], {f"s{n}-{k}.example": random.randint(1, 6) for k in range(sites)}
        )
        for n, (addresses, sites) in enumerate(shapes)
    ] + [Planted([free.pop()], home=home) for home in [PARKED, DEFAULT] * 30]


def decoys():
    """Servers that must not be asked, and others that send their visitors there."""
    return [
        Planted([OUTSIDE, *map(str, list(EXCLUDED)[:20])]),
        *(Planted([f"127.42.136.{n}"], moves={"/": OUTSIDE}) for n in range(10)),
        *(Planted([f"127.42.137.{n}"], moves={"/robots.txt": str(EXCLUDED[0])}) for n in range(10)),
    ]


def _note_connections(tried):
    with socket.socket(socket.AF_INET, socket.SOCK_RAW, socket.IPPROTO_TCP) as packets:
        packets.setsockopt(socket.SOL_SOCKET, 33, 2**26)  # SO_RCVBUFFORCE
        while packet := packets.recv(100):
            if packet[(packet[0] & 15) * 4 + 13] & (_SYN | _ACK) == _SYN:
                tried.add(str(IPv4Address(packet[16:20])))


def main(folder):
    assert [name for _, name in socket.if_nameindex() if name.startswith(("eth", "en", "wl"))] == []
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, 4096))
    shared, tried = ["--census", folder / "census", "--allow-network", "127.0.0.0/8", "--delay", 0], set()
    (folder / "exclude.txt").write_text(str(EXCLUDED))
    with planted([*servers(), *decoys()], port=80) as network:
        (folder / "seeds.txt").write_text("\n".join(network.url_of(name) for name, _ in network.names()))
        webcensus("crawl", "--seeds", folder / "seeds.txt", "--max-depth", 0, "--no-build", *shared)
        Thread(target=_note_connections, args=[tried], daemon=True).start()
        sample = ["--range", BLOCK, "--size", 20_000, "--exclude", folder / "exclude.txt", "--pages-per-site", 10]
        print(webcensus("sample-ips", *sample, "--random-seed", 2, *shared).stdout)
    (folder / "tried.json").write_text(json.dumps(sorted(tried)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
