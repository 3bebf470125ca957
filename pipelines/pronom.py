"""Tell a file's format from its content, by the signatures of the UK National Archives' registry, PRONOM.

Siegfried does the matching, in a process of its own that starts when it is first needed. It is written in Go, takes
100 MB, and opens ZIP and OLE2 files, so a broken one that crashes or stalls it must cost only itself.
"""

import atexit
import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache
from io import BytesIO
from tempfile import TemporaryFile
from typing import NamedTuple
from zipfile import ZipFile

_END_BYTES = 64 * 1024  # DROID too looks no further into a file, from either end
_HTML_START, _HTML_END = 2048, 1100  # the signatures of HTML lie within 1,024 bytes of an end, but for XHTML's title
_HTML = re.compile(rb"<(?:!doctype html|html)", re.I)
_TITLE_END = re.compile(rb"</title>", re.I)
_ZIP, _OLE2 = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_UNPACKED_BYTES = 256 * 1024 * 1024
_SECONDS = 10


class Format(NamedTuple):
    pronom_id: str | None = None  # `UNKNOWN` if no signature fits
    detected_type: str | None = None
    format_name: str | None = None
    format_version: str | None = None


def format_of(content: bytes) -> Format:
    """All None for content that is empty, or that Siegfried did not survive. Serves one thread at a time."""
    if not content:
        return Format()
    try:
        return _matcher().match(_telling_parts(content))
    except (BrokenPipeError, ValueError):
        _matcher().close()
        _matcher.cache_clear()
        return Format()


def _telling_parts(content: bytes) -> bytes:
    """Matching takes time by the byte: half as long as all the rest of reading a page."""
    start = end = _END_BYTES
    if content.startswith(_OLE2) or (content.startswith(_ZIP) and _is_safe_to_open(content)):
        return content
    if html := _HTML.search(content, 0, 1024):
        title = _TITLE_END.search(content, 0, _END_BYTES) if b"XHTML" in content[: html.end() + 100] else None
        start, end = max(_HTML_START, title.end() if title else 0), _HTML_END
    return content if len(content) <= start + end else content[:start] + content[-end:]


def _is_safe_to_open(content: bytes) -> bool:
    with suppress(Exception), ZipFile(BytesIO(content)) as archive:  # zipfile raises all kinds for a broken one
        return sum(member.file_size for member in archive.infolist()) <= _UNPACKED_BYTES
    return False


class _Matcher:
    """Siegfried reads only files, so the two processes share one that has no name."""

    def __init__(self) -> None:
        self._file = TemporaryFile()  # noqa: SIM115
        number = self._file.fileno()
        # Its own session keeps Ctrl-C from it; it ends when its input does. -P: no imports from here.
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__, str(number)],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0,
            pass_fds=[number], env=os.environ | {"GOMAXPROCS": "1"}, start_new_session=True,
        )  # fmt: skip
        atexit.register(self.close)

    def match(self, content: bytes) -> Format:
        assert self._process.stdin
        assert self._process.stdout
        self._file.seek(0)
        self._file.write(content)
        self._file.truncate()
        self._file.seek(0)
        self._process.stdin.write(b"\n")
        return Format(*json.loads(self._process.stdout.read(4096)))

    def close(self) -> None:
        self._process.kill()
        with self._process, self._file:
            atexit.unregister(self.close)


_matcher = cache(_Matcher)


def _serve(path: str) -> None:
    import pygfried

    answers: dict[str | None, bytes] = {}
    while os.read(0, 1):
        signal.setitimer(signal.ITIMER_VIRTUAL, _SECONDS)  # CPU time; the signal ends the process
        found = pygfried.identify(path)
        if found not in answers:
            best = pygfried.identify(path, detailed=True)["files"][0]["matches"][0]
            named = (best["id"], best["mime"].partition(",")[0], best["format"], best["version"])
            answers[found] = json.dumps([each or None for each in named]).encode()
        os.write(1, answers[found])


if __name__ == "__main__":
    _serve(f"/dev/fd/{sys.argv[1]}")
