"""Serve a model web on loopback, from a thread."""

import asyncio
import socket
import time
import zlib
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from threading import Thread

from aiohttp import web

from webcensus.demo.resources import Page, Redirect
from webcensus.demo.software import software_of
from webcensus.demo.troubles import troubled_answer
from webcensus.demo.world import World

_SOFTWARE = ("nginx/1.22", "Apache/2.4", "nginx/1.24", "Caddy")


@dataclass(slots=True)
class Hit:
    host: str
    path: str
    began: float
    ended: float | None = None  # just before the answer was sent; None if it never was sent whole
    status: int | None = None


class ModelServer:
    def __init__(self, world: World, sockets: list[socket.socket], latency: float) -> None:
        self.world = world
        self.log: list[Hit] = []
        self.sockets = sockets
        self._endpoints = [listener.getsockname() for listener in self.sockets]
        # Asked by its address alone, a server shows its first site.
        self._by_address = {f"{address}:{port}": number for number, (address, port) in enumerate(self._endpoints)}
        self._latency = latency

    def address_of(self, host: str) -> str:
        return self._endpoint_of(host)[0]

    def names(self) -> str:
        """A table of names, for a census's `names.txt`. With one, the crawler never asks DNS."""
        hosts = filter(self.world.resolves, self.world.site_by_host)
        return "".join("{} {} {}\n".format(host, *self._endpoint_of(host)) for host in hosts)

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        hit = Hit(request.host, request.raw_path, time.monotonic())
        self.log.append(hit)
        if self._latency:
            await asyncio.sleep(self._latency)
        if hit.host in self._by_address:
            hit.host = self.world.sites[self._by_address[hit.host]].home_host
        site = self.world.site_by_host.get(hit.host)
        if site is None:
            return web.Response(status=421)
        response = await troubled_answer(site.trouble, request) if site.trouble else None
        if response is None:
            response = self._response(hit, request.headers.get("If-None-Match"))
        response.headers["Server"] = _SOFTWARE[site.number % len(_SOFTWARE)]
        response.headers.update(software_of(site).headers)
        hit.ended, hit.status = time.monotonic(), response.status
        return response

    def _response(self, hit: Hit, known_tag: str | None) -> web.Response:
        resource = self.world.resource(hit.host, hit.path)
        if isinstance(resource, Redirect):
            return web.Response(status=resource.status, headers={"Location": resource.url})
        if not isinstance(resource, Page):
            return web.Response(status=resource.status, body=resource.body, content_type=resource.media_type)
        # Only every other site has validators, so that both ways to find a page unchanged are at work.
        tag = {"ETag": f'"{zlib.crc32(resource.body):x}"'} if self.world.site_by_host[hit.host].number % 2 else {}
        if tag and tag["ETag"] == known_tag:
            return web.Response(status=304, headers=tag)
        return web.Response(body=resource.body, headers=tag, content_type=resource.media_type, charset=resource.charset)

    def _endpoint_of(self, host: str) -> tuple[str, int]:
        address, port = self._endpoints[self.world.site_by_host[host].number % len(self._endpoints)]
        return address, port


@contextmanager
def serving(
    world: World, *, addresses: int = 200, latency: float = 0.0, sockets: list[socket.socket] | None = None
) -> Iterator[ModelServer]:
    server = ModelServer(world, sockets or _listeners(min(addresses, len(world.sites))), latency)
    with answering(server.answer, server.sockets):
        yield server


@contextmanager
def answering(
    answer: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]], sockets: list[socket.socket]
) -> Iterator[None]:
    loop, stopped = asyncio.new_event_loop(), asyncio.Event()

    async def serve() -> None:
        runner = web.ServerRunner(web.Server(answer, handler_cancellation=True, access_log=None), shutdown_timeout=0.1)
        await runner.setup()
        for listener in sockets:
            await web.SockSite(runner, listener).start()
        await stopped.wait()
        await runner.cleanup()

    thread = Thread(target=loop.run_until_complete, args=[serve()], daemon=True)
    thread.start()
    try:
        yield
    finally:
        loop.call_soon_threadsafe(stopped.set)
        thread.join()
        loop.close()


def _listeners(wanted: int) -> list[socket.socket]:
    listeners = [socket.create_server(("127.0.0.1", 0))]
    port = listeners[0].getsockname()[1]
    with suppress(OSError):  # macOS has only the one loopback address
        for number in range(1, wanted):
            listeners.append(socket.create_server((f"127.77.{number // 250}.{number % 250 + 1}", port)))
    return listeners
