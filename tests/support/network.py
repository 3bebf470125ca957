"""Web servers planted on loopback addresses, whose number is known."""

import asyncio
import socket
from contextlib import contextmanager
from dataclasses import dataclass, field

from aiohttp import web

from webcensus.demo.server import answering

PARKED = "<title>parked.example</title><h1>This domain is for sale!</h1>"
DEFAULT = "<title>Welcome to nginx!</title><p>If you see this page, nginx is working."


@dataclass
class Planted:
    addresses: list
    sites: dict = field(default_factory=dict)  # pages by host name; the address itself shows the first
    home: str | None = None  # in the place of a site
    robots: str | None = None
    status: int = 200
    moves: dict = field(default_factory=dict)  # redirects by path, for a visitor who names no host
    hangs_once: bool = False
    is_on_other_port: bool = False


class Network:
    def __init__(self, servers, port=0):
        self.servers, self.log = servers, []
        self._by_address = {address: server for server in servers for address in server.addresses}
        with socket.create_server(("127.0.0.1", port)) as one, socket.create_server(("127.0.0.1", 0)) as other:
            self.port, self.other_port = one.getsockname()[1], other.getsockname()[1]
        self.sockets = [
            socket.create_server((address, self.other_port if server.is_on_other_port else self.port))
            for address, server in self._by_address.items()
        ]

    def names(self):
        return [(name, address) for server in self.servers for name in server.sites for address in server.addresses]

    def url_of(self, host):
        return f"http://{host}{f':{self.port}' * (self.port != 80)}/"

    async def answer(self, request):
        address, host, path = request.transport.get_extra_info("sockname")[0], request.url.host, request.path
        server = self._by_address[address]
        self.log.append((address, path))
        if server.hangs_once:
            server.hangs_once = False
            await asyncio.Event().wait()
        if host == address and path in server.moves:
            return web.Response(status=302, headers={"Location": self.url_of(server.moves[path]) + path[1:]})
        if path == "/robots.txt":
            return web.Response(text=server.robots or "", status=200 if server.robots else 404)
        if not server.sites:
            return web.Response(text=server.home or "<p>Hello", status=server.status, content_type="text/html")
        name = host if host in server.sites else next(iter(server.sites))
        number = int(path[1:] or 0)
        # Each page links to two more, one of them by the site's name, and back home.
        hrefs = [f"/{2 * number + 1}", f"{self.url_of(name)}{2 * number + 2}"][
            : max(server.sites[name] - 2 * number - 1, 0)
        ]
        links = "".join(f'<a href="{href}">on</a>' for href in [*hrefs, self.url_of(name)])
        return web.Response(text=f"<title>{name} {number}</title>{links}", content_type="text/html")


@contextmanager
def planted(servers, port=0):
    network = Network(servers, port)
    with answering(network.answer, network.sockets):
        yield network
