import subprocess
import time
from contextlib import suppress

import redis

from tests.support.commands import program


class RedisServer:
    """A real one, on a socket in a folder, with a password, keeping nothing on disk."""

    def __init__(self, folder, *arguments):
        self.socket = folder / "redis.sock"
        self.url = f"unix://:sesame@{self.socket}"
        self._command = [program("redis-server", "redis-server"), "--unixsocket", self.socket, "--dir", folder]
        self._command += ["--port", "0", "--save", "", "--requirepass", "sesame", *arguments]

    def __enter__(self):
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        self.client = redis.from_url(self.url)
        while self.process.poll() is None:
            with suppress(redis.ConnectionError):
                self.client.ping()
                return self
            time.sleep(0.05)
        raise AssertionError("Redis did not start")

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.__exit__()
        self.__enter__()
