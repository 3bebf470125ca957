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


def land_released_census(folder: Path, pages: int, sites: int) -> None:
    """The same model web as today's `land_census` lands, in that version's format."""
    code = "import sys; sys.path.append('.'); from benchmarks.bulk_census import Census, land_census; "
    code += f"land_census(Census({str(folder)!r}), {pages}, {sites})"
    subprocess.run([*released_python(), "-c", code], cwd=SOURCE, check=True)
