"""Loads the libraries once, and forks a process for each command that `client.py` sends.

Imports take most of a short command's time. The fork runs the real entry point, and its `sys.executable` is the
client, so the processes that the product starts are forks too.
"""

import atexit
import fcntl
import marshal
import os
import resource
import runpy
import select
import signal
import socket
import sys
import threading
from contextlib import suppress

from tests.support.forking.preloading import preload

_MOST_FILES = 250


def serve(listener, kind):
    """Returns a request and its files in each fork. The server itself ends when its input does."""
    if listener in select.select([listener, 0], [], [])[0]:
        preload(kind)
    running = {}  # each command's process id, by the line to its client and the descriptor that tells of its end
    while 0 not in (ready := select.select([listener, 0, *(end for pair in running for end in pair)], [], [])[0]):
        # Ends come first: a killed command must have let go of its locks before the next one starts.
        for line, watch in [pair for pair in running if set(pair) & set(ready)]:
            _end(running.pop((line, watch)), line, watch)
        if listener in ready:
            line = listener.accept()[0]
            request, files, *_ = socket.recv_fds(line, 1 << 18, _MOST_FILES)
            if not request:
                continue
            signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())  # until the fork has its client's mask
            if not (command := os.fork()):
                for each in (listener, line, *(line for line, _ in running)):
                    each.close()
                for _, watch in running:
                    os.close(watch)
                return marshal.loads(request), files
            signal.pthread_sigmask(signal.SIG_SETMASK, ())
            for file in files:
                os.close(file)
            running[line, os.pidfd_open(command)] = command
            with suppress(OSError):
                line.send(b"%d" % command)
    for pair, command in running.items():
        _end(command, *pair)
    atexit._run_exitfuncs()
    os._exit(0)


def _end(command, line, watch):
    os.kill(command, signal.SIGKILL)  # it still runs only if its client was killed
    code = os.waitstatus_to_exitcode(os.waitpid(command, 0)[1])
    os.close(watch)
    with line, suppress(OSError):
        line.send(b"%d" % code)


def _take_over(files, folder, environment, numbers, limits, mask, umask):
    os.setsid()
    aside = [fcntl.fcntl(file, fcntl.F_DUPFD, max(numbers) + 1) for file in files]
    for file in files:
        os.close(file)
    for file, number in zip(aside, numbers, strict=True):
        os.dup2(file, number)
        os.close(file)
    sys.stdout.reconfigure(line_buffering=os.isatty(1))
    os.chdir(folder)
    os.umask(umask)
    os.environ.clear()
    os.environ.update(environment)
    for limit, values in limits.items():
        resource.setrlimit(limit, values)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _run(way, what, *arguments):
    sys.argv = [way, *arguments]
    if way == "-c":
        exec(what, {"__name__": "__main__"})
    else:
        sys.modules.pop(f"{what}.__main__", None)
        if not hasattr(sys.modules.get(what), "__path__"):
            sys.modules.pop(what, None)
        runpy.run_module(what, run_name="__main__", alter_sys=True)


def main(kind, listening, client):
    sys.executable = client
    del sys.path[0]
    (arguments, is_safe_path, folder, *more), files = serve(socket.socket(fileno=int(listening)), kind)
    code = 0
    try:
        _take_over(files, folder, *more)
        sys.path[:0] = [] if is_safe_path else [folder]
        _run(*arguments)
    except SystemExit as end:
        code = end.code or 0
        if not isinstance(code, int):
            print(code, file=sys.stderr)
            code = 1
    except BaseException as error:
        sys.excepthook(*sys.exc_info())
        code = -signal.SIGINT if isinstance(error, KeyboardInterrupt) else 1
    # As the interpreter ends, but for taking thousands of modules apart.
    threading._shutdown()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, ValueError):
            stream.flush()
    if code == -signal.SIGINT:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    os._exit(code)


if __name__ == "__main__":
    main(*sys.argv[1:])
