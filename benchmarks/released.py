"""The released version as a peer, in an environment of its own that is made once."""

import subprocess
import sys
from pathlib import Path

COMMIT = "1a065af"
_ROOT = Path(__file__).resolve().parents[1]
SOURCE = _ROOT / "build" / f"released-{COMMIT}"


def released_python() -> list[str]:
    """The start of a command. Its `-P` keeps today's code, in the current folder, from being imported."""
    python, mark = SOURCE / ".venv/bin/python", SOURCE / ".venv/.installed"
    if not mark.exists():
        SOURCE.mkdir(parents=True, exist_ok=True)
        files = subprocess.run(["git", "archive", COMMIT], cwd=_ROOT, capture_output=True, check=True).stdout
        subprocess.run(["tar", "-x"], input=files, cwd=SOURCE, check=True)
        subprocess.run([sys.executable, "-m", "venv", SOURCE / ".venv"], check=True)
        install = [python, "-m", "pip", "install", "--quiet", "--constraint", "constraints.txt", ".", "pytest"]
        subprocess.run(install, cwd=SOURCE, check=True)
        mark.touch()
    return [str(python), "-P"]
