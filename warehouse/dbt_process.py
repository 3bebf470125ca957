"""`dbt build` and `dbt docs generate` on one parse, in the current folder.

Run as a process of its own, because dbt keeps its database locked for as long as it lives. What went wrong goes
to `failures.json`.
"""

import json
import sys
from pathlib import Path
from typing import Any

from webcensus.processes import collect_garbage_seldom, end_with_the_input

_FLAGS = [
    "--project-dir",
    ".",
    "--profiles-dir",
    ".",
    "--no-use-colors",
    "--no-partial-parse",
    "--log-level-file",
    "none",
]
_COMMANDS = (
    # Unit tests check our SQL, not the user's data, and run with the project's own tests.
    ["build", "--exclude", "package:webcensus,resource_type:unit_test", "tag:internal"],
    ["docs", "generate", "--static", "--no-compile"],
)


def _failures() -> list[str]:
    from dbt.cli.main import dbtRunner

    collect_garbage_seldom()
    outcome: Any = dbtRunner().invoke(["parse", "--no-write-json", *_FLAGS])
    runner = dbtRunner(manifest=outcome.result)
    for command in _COMMANDS:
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
    failures = _failures()
    Path("failures.json").write_text(json.dumps(failures))
    sys.exit(bool(failures))
