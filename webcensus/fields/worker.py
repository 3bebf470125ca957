"""Ask pages in a process of its own, which ends when a pattern takes too much time or memory.

Neither a selector nor an XPath can be interrupted, and either can take years on a small page.
"""

import pickle
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from webcensus.errors import Failed
from webcensus.web import limits

MOST_VALUES, VALUE_LENGTH = 100, 1000
_MOST_MATCHES = 10_000
_SECONDS, _SECONDS_A_MEGABYTE = 1.0, 2.0  # of CPU, for one field on one page

Pattern = tuple[str, str]  # its kind and its text


class Body(NamedTuple):
    body: bytes
    media_type: str
    charset: str | None


class Answer(NamedTuple):
    values: Sequence[str] | None  # None if it was not found out
    is_cut: bool = False
    seconds: float = 0


class Worker:
    """Serves one thread at a time."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, page: Body, patterns: Sequence[Pattern]) -> list[Answer]:
        answers: list[Answer] = []
        while left := patterns[len(answers) :]:
            process, is_parsed = self._process or self._start(), False
            assert process.stdin
            try:
                pickle.dump((tuple(page), left), process.stdin)
                process.stdin.flush()
                is_parsed = self._reply(process)
                for _ in left:
                    answers.append(Answer(*self._reply(process)))
            except (EOFError, BrokenPipeError, pickle.UnpicklingError):
                self.close()
                # A page that cannot be parsed is no fault of the patterns.
                answers += [Answer(None, seconds=_seconds_for(page))] if is_parsed else [Answer(None)] * len(left)
        return answers

    def _start(self) -> "subprocess.Popen[bytes]":
        # Its own session keeps Ctrl-C from it; it ends when its input does. -P: no imports from here.
        command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
        try:
            self._reply(self._process)
        except EOFError:  # which must not be kept as what a page answered
            raise Failed("The process that answers fields.csv could not start.") from None
        return self._process

    def _reply(self, process: "subprocess.Popen[bytes]") -> Any:
        assert process.stdout
        return pickle.load(process.stdout)

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(BrokenPipeError), process:
                process.kill()


def _seconds_for(page: Body) -> float:
    return _SECONDS + _SECONDS_A_MEGABYTE * len(page.body) / 1e6


def _distinct(found: Iterator[str]) -> tuple[list[str], bool]:
    values: dict[str, None] = {}
    is_cut = False
    for value in islice(found, _MOST_MATCHES):
        folded = " ".join(value.split())
        is_cut |= len(folded) > VALUE_LENGTH
        values[folded[:VALUE_LENGTH]] = None
        if len(values) > MOST_VALUES:
            return list(values)[:MOST_VALUES], True
    return list(values), is_cut or next(found, None) is not None


def _send(reply: object) -> None:
    pickle.dump(reply, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _serve() -> None:
    from webcensus.fields.patterns import Page, finder_of
    from webcensus.web.memory import growing_by_at_most
    from webcensus.web.page import decoded

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    finder = cache(finder_of)
    _send(True)
    # Libraries report a want of memory in many ways. Whatever goes wrong, the parent starts afresh.
    with suppress(Exception), growing_by_at_most(2 * limits.PARSE_BYTES):
        while True:
            fields, patterns = pickle.load(sys.stdin.buffer)
            body, kinds = Body(*fields), {kind for kind, _ in patterns}
            signal.setitimer(signal.ITIMER_PROF, 2 * limits.PARSE_SECONDS)  # CPU time; the signal ends the process
            source = decoded(body.body, f"{body.media_type}; charset={body.charset}", "")[1]
            page = Page(source, body.media_type)
            page.prepare_for(kinds)
            _send(True)
            for pattern in patterns:
                find, began = finder(*pattern), time.process_time()
                signal.setitimer(signal.ITIMER_PROF, _seconds_for(body))
                values, is_cut = _distinct(find(page))
                signal.setitimer(signal.ITIMER_PROF, 0)
                _send((values, is_cut, time.process_time() - began))


if __name__ == "__main__":
    _serve()
