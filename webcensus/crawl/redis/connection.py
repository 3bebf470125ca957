"""One worker's line to Redis."""

import json
import re
from contextlib import suppress
from importlib.resources import files
from threading import Event, Thread
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry
from scrapy_redis.connection import get_redis

from webcensus.errors import Failed, Refused

LIFETIME_SECONDS = 10  # of a worker that falls silent
PARAMETERS = {"socket_timeout": 5, "socket_connect_timeout": 5, "retry": Retry(NoBackoff(), 0)}
_CUT_PASSWORD = re.compile(r"rediss?://[^/?#]*:[^/?#]*(?:[/#][^?]*|\?[^=]*)@")
_SCRIPT = files(__package__).joinpath("frontier.lua").read_text()


class RedisUnavailable(Exception):
    """Redis did not answer, or no longer knows this worker. What it holds can be trusted only after joining anew."""


def shown(url: str) -> str:
    """Without a password, which may hold any character, or be in the query."""
    scheme, _, rest = url.partition("://")
    if "=" in rest.rpartition("@")[0].partition("?")[2]:  # the last @ may be in either kind of password
        return f"{scheme}://..."
    return f"{scheme}://{rest.rpartition('@')[2].partition('?')[0]}"


def check_redis(url: str) -> None:
    try:
        if _CUT_PASSWORD.match(url):  # the client would take its start for the port, and repeat that in its errors
            raise Refused("In the password of a Redis URL, write / as %2F, ? as %3F and # as %23.")
        with _client(url) as client:
            client.ping()
    except (ValueError, TypeError):
        raise Refused("--redis takes a URL, as does REDIS_URL, such as redis://:PASSWORD@HOST:6379/0.") from None
    except redis.RedisError as error:
        raise Failed(f"Cannot reach Redis at {shown(url)}: {error}") from None


def _client(url: str, **more: object) -> Any:
    return get_redis(url=url, **PARAMETERS, **more)


class RedisConnection:
    def __init__(self, url: str, prefix: str, worker: str) -> None:
        self.prefix, self.worker = prefix, worker
        self.is_joined = False
        self.server = _client(url, redis_connect_func=self._on_connect)
        self._script = self.server.register_script(_SCRIPT)
        self._is_closed = Event()
        # A thread, so that a long look through raw/ is not taken for death.
        Thread(target=self._beat, args=[_client(url).register_script(_SCRIPT)], daemon=True).start()

    def join(self, **arguments: object) -> Any:
        try:
            server = self.server.info("server")["run_id"]
        except redis.RedisError as error:
            raise RedisUnavailable(str(error)) from None
        self.is_joined = True
        return self.call("join", server=server, lifetime=LIFETIME_SECONDS, **arguments)

    def call(self, operation: str, **arguments: object) -> Any:
        given = {name: value for name, value in arguments.items() if value is not None}
        try:
            answer = self.is_joined and self._script(args=[self.prefix, self.worker, operation, json.dumps(given)])
        except redis.RedisError as error:
            self.is_joined = False
            raise RedisUnavailable(str(error)) from None
        if not answer or not self.is_joined:
            self.is_joined = False
            raise RedisUnavailable("it has lost track of this worker")
        return json.loads(answer)

    def close(self) -> None:
        self._is_closed.set()
        self.server.close()

    def _on_connect(self, connection: Any) -> None:
        """A new connection may be to a Redis that has restarted from an old snapshot."""
        self.is_joined = False
        connection.on_connect()

    def _beat(self, script: Any) -> None:
        while not self._is_closed.wait(LIFETIME_SECONDS / 5):
            with suppress(redis.RedisError):
                script(args=[self.prefix, self.worker, "beat", json.dumps({"lifetime": LIFETIME_SECONDS})])
