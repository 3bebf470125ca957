"""A quick start for the hundreds of commands that the tests run. `pytest --no-fork` does without it."""

import os
import shlex
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.forking import client

PYTHON = [sys.executable, "-IS", client.__file__] if sys.platform == "linux" else [sys.executable]


@contextmanager
def fork_servers():
    """One for the product and one for dbt. Each loads its libraries when it is first asked."""
    with TemporaryDirectory() as folder, ExitStack() as servers:
        Path(folder, "circumstances").write_text(client.circumstances())
        python = Path(folder, "python")
        python.write_text(f'#!/bin/sh\nexec {shlex.join(PYTHON)} "$@"\n')
        python.chmod(0o700)
        for kind in ("webcensus", "dbt"):
            with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener:
                listener.bind(f"{folder}/{kind}")
                listener.listen()
                number = listener.fileno()
                command = [sys.executable, "-m", f"{__name__}.server", kind, str(number), python]
                more = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "cwd": Path(__file__).parents[3]}
                servers.enter_context(subprocess.Popen(command, pass_fds=[number], start_new_session=True, **more))
        os.environ[client.VARIABLE] = folder
        yield
        del os.environ[client.VARIABLE]
