"""Put a wall, a portal or a lying resolver in front of the model web."""

import math
import subprocess
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from urllib.parse import quote

from aiohttp import web

from tests.support.commands import ROOT, spider_command
from tests.support.outages import LYING_RESOLVER
from webcensus.demo.server import ModelServer, _listeners, answering
from webcensus.store.census import Census
from webcensus.store.history import history_of

PORTAL = "gateway.example"
KINDS = ("header", "empty", "puzzle", "unsigned", "portal")


def _html(text, status=200, **headers):
    return web.Response(text=text, status=status, content_type="text/html", headers=headers)


@dataclass
class Disturbance:
    """Each site gets its own kind of wall, from a moment of its own. Moments count the requests of the whole run."""

    walls: dict  # by host: the kind, the moment, and for how many requests
    resolver_fails_at: float
    served: Counter = field(default_factory=Counter)

    @classmethod
    def drawn(cls, seed, world, requests):
        random, walls = Random(seed), {}
        for site in world.sites:
            kind = random.choice(KINDS)
            wall = kind, random.randrange(requests // 2) * random.randrange(2), 3 if kind == "portal" else math.inf
            walls |= dict.fromkeys(site.hosts, wall)
        return cls(walls, random.randrange(requests // 4, requests // 2) if seed % 2 else math.inf)

    def answer(self, request, moment):
        kind, start, length = self.walls[request.host]
        if moment <= start or self.served[request.host] >= length:
            return None
        self.served[request.host] += 1
        asked = quote(str(request.url), safe="")
        match kind:
            case "header":
                return _html("<script src=/challenge.js></script>", 202, **{"x-amzn-waf-action": "challenge"})
            case "empty":
                return _html("", 202, **{"x-amzn-waf-action": "challenge"})
            case "puzzle" if request.path == "/check":
                return _html("<title>One more step</title>Please solve the CAPTCHA.<a href=/help>Help</a>")
            case "puzzle":
                return _html("", 302, Location=f"/check?back={asked}")
            case "unsigned":
                return _html(f"<title>Chwileczkę</title>Sprawdzamy połączenie. Numer {self.served.total()}")
        return _html("", 302, Location=f"http://{PORTAL}/start?from={asked}")


class WalledWeb:
    def __init__(self, world):
        self.model = ModelServer(world, _listeners(4), 0)
        self.disturb(None, None)

    def disturb(self, census, disturbance):
        self.census, self.disturbance, self.requests = census, disturbance, []

    async def answer(self, request):
        self.requests.append((request.host, request.raw_path))
        trouble = self.disturbance
        if request.host == PORTAL:
            return _html("<title>Hotel</title><form><input type=password></form><a href=/rates>Rates</a>")
        if trouble and len(self.requests) > trouble.resolver_fails_at:
            (self.census / "lying").touch()
        if trouble and (wall := trouble.answer(request, len(self.requests))) is not None:
            return wall
        return await self.model.answer(request)

    def run(self, census, *seeds, spider="refresh", disturbance=None):
        census.mkdir(exist_ok=True)
        address, port = self.model.sockets[0].getsockname()
        (census / "names.txt").write_text(f"{self.model.names()}{PORTAL} {address} {port}\n")
        self.disturb(census, disturbance)
        command = spider_command(census, *seeds, spider=spider, settings=LYING_RESOLVER)
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, cwd=ROOT, timeout=300)
        (census / "lying").unlink(missing_ok=True)
        assert "Traceback" not in done.stderr, done.stderr
        return done


@contextmanager
def walled_web(world):
    server = WalledWeb(world)
    with answering(server.answer, server.model.sockets):
        yield server


def standing(census):
    """By URL, the verdict and the content that stand."""
    query = """
        select key, verdict_of(outcome, status, is_page) as verdict, body_hash, redirect_to
        from live semi join standing using (capture_id)
    """
    with history_of(Census(census), 1) as history:
        return {row.pop("key"): tuple(row.values()) for row in history.select(query)}


def seeds(census):
    with history_of(Census(census)) as history:
        return {seed.url for seed in history.seeds()}
