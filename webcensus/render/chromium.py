"""Finding the user's Chromium, and starting it without a network."""

import os
import shlex
import shutil
from importlib.util import find_spec
from typing import Any

from webcensus.errors import Refused
from webcensus.web import limits

_VARIABLE = "WEBCENSUS_CHROMIUM"
_NAMES = (
    "chromium", "chromium-browser", "google-chrome", "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)  # fmt: skip
# What cannot be intercepted, such as a WebSocket, a preconnect or Chromium's own traffic, ends here.
_NO_NETWORK = (
    "--host-resolver-rules=MAP * ~NOTFOUND",  # literal addresses too
    "--proxy-server=http://nowhere.invalid",
    "--proxy-bypass-list=<-loopback>",
    "--disable-quic",
    # WebRTC's UDP needs no resolver. The switch has two names, by the build.
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
)
# A frame's deadline is in real time, and would never come for a page whose clock has stood still.
_NO_FRAME_DEADLINES = "--run-all-compositor-stages-before-draw"
_HEAP_LIMIT = f"--js-flags=--max-old-space-size={limits.RENDER_BYTES // limits.MIB // 2}"


def chromium_path() -> str:
    """Refuses, in one line, if Playwright or Chromium is missing."""
    named = os.environ.get(_VARIABLE)
    path = next(filter(None, map(shutil.which, [named] if named else _NAMES)), None)
    if named and not path:
        raise Refused(f"{_VARIABLE} names {shlex.quote(named)}, which is not a program.")
    missing = []
    if not find_spec("playwright"):
        missing.append('Playwright (in webcensus\'s source, run: pip install -c constraints.txt ".[render]")')
    if not path:
        missing.append(f"Chromium (on Debian, run: apt install chromium; or name its program in {_VARIABLE})")
    if missing or not path:
        raise Refused(f"Rendering needs {' and '.join(missing)}.")
    return path


def sandbox_alerts() -> list[str]:
    alert = "Chromium has no sandbox when it runs as root. Render pages that you do not trust as another user."
    return [] if _has_sandbox() else [alert]


def launch_options() -> dict[str, Any]:
    return {
        "executable_path": chromium_path(),
        "chromium_sandbox": _has_sandbox(),
        "args": [*_NO_NETWORK, _NO_FRAME_DEADLINES, _HEAP_LIMIT],
        # The run stops in its own way, and then closes the browser.
        "handle_sigint": False,
        "handle_sigterm": False,
    }


def _has_sandbox() -> bool:
    return os.geteuid() != 0
