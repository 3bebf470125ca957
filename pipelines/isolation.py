"""Read large bodies in a process of their own.

The HTML standard's parser takes quadratic time on some markup, such as a million nested elements. In another
process that can be cut short, and meanwhile the crawl goes on.
"""

import gc
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace

from webcensus.pipelines.contents import read_content
from webcensus.store.rows import Capture


class TookTooLong(Exception):
    pass


class IsolatedReader:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._process: subprocess.Popen[bytes] | None = None

    def read(self, capture: Capture, content: bytes) -> Capture:
        """Blocks, so call it from a thread, and from one at a time. Returns a filled-in copy."""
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
            if process.returncode == -signal.SIGPROF:
                raise TookTooLong from None
            raise ValueError(f"the reader ended with status {process.returncode}") from None
        return result

    def close(self) -> None:
        if self._process:
            self._process.kill()
            with suppress(BrokenPipeError), self._process:
                self._process = None


def _serve(seconds: float) -> None:
    gc.freeze()
    gc.set_threshold(50_000)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            capture, content = pickle.load(sys.stdin.buffer)
            signal.setitimer(signal.ITIMER_PROF, seconds)  # CPU time; the signal ends the process
            read_content(capture, content)
            signal.setitimer(signal.ITIMER_PROF, 0)
            pickle.dump(capture, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve(float(sys.argv[1]))
