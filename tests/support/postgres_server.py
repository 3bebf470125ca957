import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from tests.support.commands import program

PASSWORD = "open sesame/@1"


@contextmanager
def postgres_server():
    """A real one, on a socket in a folder. Yields a function from a user's name to a URL."""
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    programs = Path(debians[-1] if debians else program("initdb", "postgresql")).resolve().parent
    user = "nobody" if os.geteuid() == 0 else None  # it will not run as root
    with TemporaryDirectory(prefix="pg") as name:
        folder = Path(name)
        (folder / "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)

        def run(command, *arguments):
            subprocess.run([programs / command, "-D", "data", *arguments], cwd=folder, user=user, check=True)

        run("initdb", "-U", "admin", "-A", "scram-sha-256", "--pwfile=password", "--no-sync", "--no-locale", "-EUTF8")
        run("pg_ctl", "start", "-w", "-l", "log", "-o", f"-F -k {folder} -c listen_addresses=''")
        try:
            yield lambda role: f"postgresql://{role}:{quote(PASSWORD, '')}@{quote(name, '')}/postgres"
        finally:
            run("pg_ctl", "stop", "-m", "immediate")
