"""Stands in for `python -m MODULE` and `python -c CODE`, and has a fork server run them (see `server.py`).

The command gets this process's arguments, folder, environment, open files, limits and signals, and this process
ends as the command does. Where a fork would differ from a new interpreter in more than that, as in another network
namespace, this process becomes the real interpreter. Its process id is not the command's, so a test that stops,
traces or measures a process starts `sys.executable` instead.

It starts hundreds of times, so it imports only what is built in.
"""

import _signal as signal
import _socket as socket
import marshal
import os
import resource
import sys

VARIABLE = "FORK_SERVERS"  # names the folder of their sockets
_READ_AT_START = ("PYTHON", "LANG", "LC_", "TZ", "SSL_", "LD_", "HOME")
_PASSED_ON = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGUSR1, signal.SIGUSR2)
_LIMITS = (resource.RLIMIT_AS, resource.RLIMIT_CPU, resource.RLIMIT_DATA, resource.RLIMIT_FSIZE, resource.RLIMIT_NOFILE)


def circumstances():
    """What a fork cannot take over from its client."""
    settings = sorted(item for item in os.environ.items() if item[0].startswith(_READ_AT_START))
    spaces = [os.readlink(f"/proc/self/ns/{kind}") for kind in ("net", "mnt", "pid", "user")]  # noqa: PTH115
    # A build asks for UTF-8, which the tests take for granted.
    return repr(([item for item in settings if item[0] != "PYTHONUTF8"], spaces, os.getuid(), os.sched_getaffinity(0)))


def _server_for(arguments):
    if VARIABLE not in os.environ or arguments[0] not in ("-m", "-c"):
        return None
    with open(f"{os.environ[VARIABLE]}/circumstances") as theirs:  # noqa: PTH123
        if theirs.read() != circumstances():
            return None
    return f"{os.environ[VARIABLE]}/{'dbt' if 'dbt' in arguments[1] else 'webcensus'}"


def _run_by(server, arguments, is_safe_path):
    """The command's exit code, which is negative for a signal."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, _PASSED_ON)
    files = [int(name) for name in os.listdir("/proc/self/fd") if os.path.lexists(f"/proc/self/fd/{name}")]  # noqa: PTH208
    limits = {limit: resource.getrlimit(limit) for limit in _LIMITS}
    request = (arguments, is_safe_path, os.getcwd(), dict(os.environ), files, limits, mask, os.umask(0))  # noqa: PTH109
    line = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    line.connect(server)
    numbers = b"".join(file.to_bytes(4, sys.byteorder) for file in files)
    line.sendmsg([marshal.dumps(request)], [(socket.SOL_SOCKET, socket.SCM_RIGHTS, numbers)])
    command = int(line.recv(32))
    for number in _PASSED_ON:
        signal.signal(number, lambda number, _: _pass_on(number, command))
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _PASSED_ON)
    return int(line.recv(32))


def _pass_on(number, command):
    try:  # noqa: SIM105
        os.kill(command, number)
    except ProcessLookupError:
        pass


def main():
    arguments, flags = sys.argv[1:], []
    while arguments[0] in ("-B", "-P"):
        flags.append(arguments.pop(0))
    if not (server := _server_for(arguments)):
        os.execv(sys.executable, [sys.executable, *sys.argv[1:]])
    code = _run_by(server, arguments, "-P" in flags)
    if code < 0:
        if code != -signal.SIGKILL:
            signal.signal(-code, signal.SIG_DFL)
        os.kill(os.getpid(), -code)
    os._exit(code)


if __name__ == "__main__":
    main()
