"""Read large bodies, and documents, in a process of their own.

The HTML standard's parser takes quadratic time on some markup, such as a million nested elements, and a PDF
can ask for any amount of work. In another process that can be cut short, and meanwhile the crawl goes on.
"""

import logging
import pickle
import resource
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields, replace

from selectolax.lexbor import SelectolaxError

from webcensus.pipelines.contents import is_only_weighed, read_content, unpack
from webcensus.pipelines.documents import needs_reading, note_unread
from webcensus.processes import collect_garbage_seldom
from webcensus.store.rows import Capture
from webcensus.web import limits
from webcensus.web.documents.contents import State
from webcensus.web.memory import growing_by_at_most, lift_ceiling
from webcensus.web.outcomes import Outcome

QUICK_BYTES = 256 * 1024  # the worst markup of this size takes two or three seconds
# Our timer's signal, and those with which PDFium ends when it is refused memory.
_OVER_A_LIMIT = (signal.SIGPROF, signal.SIGABRT, signal.SIGTRAP, signal.SIGILL)

logger = logging.getLogger(__name__)


class _TookTooLong(Exception):
    pass


class _Crashed(ValueError):
    pass


@contextmanager
def _noting_faults(capture: Capture) -> Iterator[None]:
    try:
        yield
    except _TookTooLong:
        capture.outcome = Outcome.PARSE_CAP
    except ValueError as error:
        capture.outcome, capture.detail = Outcome.UNREADABLE, str(error)[:200]


def _read_here(capture: Capture, content: bytes) -> None:
    """One page that trips a parser must not end the run, and every later one."""
    try:
        read_content(capture, content)
    except BaseException as error:  # a panic in a Rust extension is no Exception
        logger.exception("Cannot read %r", capture.url)
        raise ValueError(repr(error)) from error


def read_if_quick(capture: Capture, sent: bytes, most: int = QUICK_BYTES) -> bool:
    """False, with the content unread, if it is large or a document."""
    with _noting_faults(capture):
        content = unpack(capture, sent)
        if len(content) > most or needs_reading(capture, content):
            return False
        _read_here(capture, content)
    return True


class IsolatedReader:
    def __init__(self, seconds: float, quick_bytes: int = QUICK_BYTES) -> None:
        self._seconds, self._quick_bytes = seconds, quick_bytes
        self._process: subprocess.Popen[bytes] | None = None

    def read_into(self, capture: Capture, sent: bytes) -> None:
        """Fills in the capture, whatever the size of its body. Blocks, and serves one thread at a time."""
        if len(sent) <= self._quick_bytes and read_if_quick(capture, sent, self._quick_bytes):
            return
        if is_only_weighed(capture) and read_if_quick(capture, sent, limits.BODY_BYTES):
            return
        with _noting_faults(capture):
            content = unpack(capture, sent)
            try:
                result = self._read_apart(capture, content)
            except (_TookTooLong, ValueError) as error:
                if not needs_reading(capture, content):
                    raise
                # A reader that was killed from outside says nothing of the file.
                note_unread(
                    capture, content, {_TookTooLong: State.TOO_COMPLEX, _Crashed: State.DAMAGED}.get(type(error))
                )
                return
            for field in fields(capture):
                if field.name not in ("turn", "stream"):
                    setattr(capture, field.name, getattr(result, field.name))

    def _read_apart(self, capture: Capture, content: bytes) -> Capture:
        if self._process is None:
            # Its own session keeps Ctrl-C from it; it ends when its input does. -P: no imports from here.
            command = [sys.executable, "-P", "-m", __name__, str(self._seconds)]
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        process = self._process
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump((replace(capture, turn=None, stream=None), content), process.stdin)
            process.stdin.flush()
            result: Capture = pickle.load(process.stdout)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            self.close()
            if -process.returncode in _OVER_A_LIMIT:
                raise _TookTooLong from None
            fault = _Crashed if -process.returncode in (signal.SIGSEGV, signal.SIGBUS, signal.SIGFPE) else ValueError
            raise fault(f"the reader ended with status {process.returncode}") from None
        return result

    def close(self) -> None:
        if self._process:
            self._process.kill()
            with suppress(BrokenPipeError), self._process:
                self._process = None


def _serve(seconds: float) -> None:
    collect_garbage_seldom()
    lift_ceiling()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    # One ceiling for all pages, since what one has freed stays with the process.
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError), growing_by_at_most(limits.PARSE_BYTES):
        try:
            while True:
                _serve_one(seconds)
        except (MemoryError, SelectolaxError):
            signal.raise_signal(signal.SIGPROF)  # as for too much time


def _serve_one(seconds: float) -> None:
    capture, content = pickle.load(sys.stdin.buffer)
    signal.setitimer(signal.ITIMER_PROF, seconds)  # CPU time; the signal ends the process
    read_content(capture, content)
    signal.setitimer(signal.ITIMER_PROF, 0)
    pickle.dump(capture, sys.stdout.buffer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve(float(sys.argv[1]))
