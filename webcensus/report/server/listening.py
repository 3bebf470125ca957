"""Put an application on a socket."""

import os
import socket
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from webcensus.errors import Refused

_PATIENCE_SECONDS = 2


def listening(host: str, port: int) -> socket.socket:
    if not host.strip():  # to the system, that is every address
        raise Refused("--host takes an address, such as 127.0.0.1.")
    try:
        family, *_, address = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None) or 0
        cause = os.strerror(code) if code > 0 else "No such address"
        raise Refused(f"Cannot listen on {host}, port {port}: {cause}. Choose another --port or --host.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer on a kept connection waits 40 ms
    return listener


def url_of(listener: socket.socket) -> str:
    address, port, *_ = listener.getsockname()
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


def run(app: ASGIApp, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app,
        log_level="error",
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        workers=1,
        h11_max_incomplete_event_size=256 * 1024,  # the longest query, escaped
        timeout_graceful_shutdown=_PATIENCE_SECONDS,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
