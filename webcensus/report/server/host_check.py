"""Refuse requests under a name that is not ours, by which another site's page could read the census (DNS rebinding)."""

import re
from collections.abc import Iterable
from ipaddress import ip_address

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+?)\.?)(?::[0-9]{1,5})?")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class HostCheck:
    def __init__(self, app: ASGIApp, listens_on: str, other_names: Iterable[str]) -> None:
        self._app = app
        self._names = {_name_in(name) or name.lower() for name in (*_LOOPBACK, listens_on, *other_names)}
        # An address cannot be rebound, and a server that listens everywhere does not know its own.
        self._takes_any_address = listens_on.strip("[]") in ("0.0.0.0", "::")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name = _name_in(Headers(scope=scope).get("host", ""))
        is_ours = name in self._names or (self._takes_any_address and _is_address(name))
        refusal = "This server does not answer to that name. Start it with --allow-host NAME if it should.\n"
        await (self._app if is_ours else PlainTextResponse(refusal, 400))(scope, receive, send)


def _name_in(header: str) -> str | None:
    match = _HOST.fullmatch(header.lower())
    return (match[1] or match[2]) if match else None


def _is_address(name: str | None) -> bool:
    try:
        ip_address(name or "")
    except ValueError:
        return False
    return True
