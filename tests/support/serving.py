"""Run `webcensus serve`, and ask it as a client would."""

import json
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from threading import Event
from urllib.parse import urlencode

from tests.support.commands import WEBCENSUS


class Served:
    def __init__(self, url):
        self.url, self.port = url, int(url.rpartition(":")[2])

    def ask(self, path, method="GET", **headers):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, headers=headers)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def urls_for(self, query, **more):
        status, body = self.ask("/api/search?" + urlencode({"q": query} | more))
        assert status == 200, body
        return [result["url"] for result in json.loads(body)["results"]]

    @contextmanager
    def kept_busy(self, paths, pause=0.0):
        """A client a path, for as long as the block lasts. Yields the list of their answers."""
        answers, is_over = [], Event()

        def keep_asking(path):
            while not is_over.wait(pause):
                answers.append(self.ask(path))

        with ThreadPoolExecutor(len(paths)) as pool:
            clients = [pool.submit(keep_asking, path) for path in paths]
            try:
                yield answers
            finally:
                is_over.set()
        for client in clients:
            client.result()


@contextmanager
def served(census, *options, program=WEBCENSUS):
    command = [*program, "serve", "--port", "0", "--census", str(census), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield Served(re.search(r"http://[\d.]+:\d+", process.stdout.readline())[0])
        finally:
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=30)[1]
    assert (process.returncode, errors) == (0, "")
