"""A plain threaded HTTP server that answers from a table and keeps a log."""

import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from threading import Thread
from urllib.parse import urlsplit

from webcensus.web.soft_errors import token_for
from webcensus.web.urls import host_of


@dataclass
class Answer:
    body: object = b""  # text, bytes, or a function that yields chunks
    status: int = 200
    headers: dict = field(default_factory=dict)
    media_type: str | None = "text/html"
    wait: float = 0


DROP = object()


def redirect(target, status=302, **headers):
    return Answer(status=status, headers={"Location": target} | {k.replace("_", "-"): v for k, v in headers.items()})


def text(body, status=200):
    return Answer(body, status, media_type="text/plain")


def links(*hrefs):
    return "".join(f'<a href="{href}">link</a> ' for href in hrefs)


def in_turn(*answers):
    """One answer a request, the last for ever."""
    left = list(answers)
    return lambda _: left.pop(0) if left[1:] else left[0]


@dataclass
class Hit:
    url: str
    headers: dict
    began: float
    ended: float = 0

    @property
    def host(self):
        return urlsplit(self.url).hostname


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        url = self.path if "://" in self.path[:8] else f"{self.server.scheme}://{self.headers['Host']}{self.path}"
        hit = Hit(url, dict(self.headers), time.monotonic())
        self.server.log.append(hit)
        routes = self.server.routes
        answer = routes.get(url) or next(
            (a for u, a in routes.items() if u[-1] == "*" and url.startswith(u[:-1])), None
        )
        answer = answer(hit) if callable(answer) else answer
        answer = Answer(answer) if isinstance(answer, str | bytes) else answer or Answer("missing", 404)
        time.sleep(getattr(answer, "wait", 0))
        hit.ended = time.monotonic()
        self.close_connection = answer is DROP or callable(answer.body)
        if answer is not DROP:
            self._send(answer)

    def _send(self, answer):
        body = answer.body.encode() if isinstance(answer.body, str) else answer.body
        headers = {"Content-Type": answer.media_type} if answer.media_type else {}
        headers |= {"Connection": "close"} if callable(body) else {"Content-Length": len(body)}
        self.send_response_only(answer.status)
        for name, value in (headers | answer.headers).items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in body() if callable(body) else [body]:
            self.wfile.write(chunk)

    def handle(self):
        with suppress(OSError):
            super().handle()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128
    scheme = "http"

    def __init__(self, census):
        super().__init__(("127.0.0.1", 0), Handler)
        self.census, self.routes, self.log, self.other_names = census, {}, [], {}
        self.origin = f"http://127.0.0.1:{self.server_port}"

    def write_names(self):
        ports = {urlsplit(url).hostname: self.server_port for url in self.routes} | self.other_names
        self.census.mkdir(exist_ok=True)
        (self.census / "names.txt").write_text("".join(f"{host} 127.0.0.1 {port}\n" for host, port in ports.items()))

    @property
    def asked(self):
        return [hit.url for hit in self.hits if not hit.url.endswith("/robots.txt")]

    @property
    def hits(self):
        """The log, less a crawl's soft-404 checks and its guesses at sitemaps that the routes do not name."""
        return [hit for hit in self.log if not self._is_guess(hit.url)]

    def gaps(self, host):
        """The pause before each of the host's `hits`."""
        pairs = pairwise(hit for hit in self.log if hit.host == host)
        return [later.began - earlier.ended for earlier, later in pairs if not self._is_guess(later.url)]

    def _is_guess(self, url):
        is_usual_name = url.endswith(("/sitemap.xml", "/sitemap_index.xml"))
        return (is_usual_name and url not in self.routes) or token_for(host_of(url)) in url


@contextmanager
def serving_routes(census=None, tls=None):
    with Server(census) as server:
        if tls:
            server.socket, server.scheme = tls.wrap_socket(server.socket, server_side=True), "https"
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
