"""`dbt build` and `dbt docs generate` on one parse, in the current folder; or only `dbt build`, of its arguments.

Run as a process of its own, because dbt keeps its database locked for as long as it lives. What went wrong goes
to `failures.json`.
"""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from webcensus.processes import collect_garbage_seldom, end_with_the_input
from webcensus.store.files import write_text

_FLAGS = [
    "--project-dir",
    ".",
    "--profiles-dir",
    ".",
    "--no-use-colors",
    "--log-level-file",
    "none",
]
_COMMANDS = (
    # Unit tests check our SQL, not the user's data, and run with the project's own tests.
    ["build", "--exclude", "package:webcensus,resource_type:unit_test", "tag:internal"],
    ["docs", "generate", "--static", "--no-compile"],
)
_KEPT_PARSES = 8


@contextmanager
def _parsed_before() -> Iterator[None]:
    """Parsing is a fifth of a small build, so dbt's own record of it is kept, for the very same project alone."""
    if Path("models/own").exists():
        yield
        return
    files = sorted((str(path), path.read_bytes()) for path in Path().rglob("*") if path.is_file())
    digest = sha256(repr((files, version("dbt-core"), version("dbt-duckdb"), sys.prefix)).encode()).hexdigest()
    parse, kept = Path("target/partial_parse.msgpack"), user_cache_path("webcensus") / f"parse-{digest[:32]}.msgpack"
    parse.parent.mkdir()
    with suppress(OSError):
        shutil.copyfile(kept, parse)
    yield
    with suppress(OSError):
        if not kept.exists():
            kept.parent.mkdir(parents=True, exist_ok=True)
            for old in sorted(kept.parent.iterdir(), key=lambda path: -path.stat().st_mtime)[_KEPT_PARSES:]:
                old.unlink()
            shutil.copyfile(parse, kept.with_suffix(f".{os.getpid()}")).replace(kept)


def _failures(selected: list[str]) -> list[str]:
    from dbt.cli.main import dbtRunner

    collect_garbage_seldom()
    with _parsed_before():
        outcome: Any = dbtRunner().invoke(["parse", "--no-write-json", *_FLAGS])
    for node in outcome.result.nodes.values() if outcome.success else ():
        if node.resource_type == "seed":  # the only nodes that name the folder in which they were parsed
            node.root_path = str(Path.cwd())
    runner = dbtRunner(manifest=outcome.result)
    for command in [[*_COMMANDS[0], "--select", *selected]] if selected else _COMMANDS:
        if outcome.success:
            outcome = runner.invoke([*command, *_FLAGS])
    if outcome.success:
        return []
    if outcome.exception:
        return [str(outcome.exception)]
    return [
        f"{result.node.resource_type} {result.node.name}: {result.message}"
        for result in outcome.result.results
        if result.status in ("error", "fail")
    ]


if __name__ == "__main__":
    end_with_the_input()
    collect_garbage_seldom()
    failures = _failures(sys.argv[1:])
    write_text(Path("failures.json"), json.dumps(failures))
    sys.exit(bool(failures))
