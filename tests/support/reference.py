"""Writes docs/commands.md from the commands' own help."""

from tests.support.commands import webcensus
from webcensus.cli.app import COMMANDS

OPENING = """# Commands

Generated from `--help` by `make reference`.

| Exit status | Means |
|---|---|
| 0 | done; dead links and a reached budget are findings, not failures |
| 1 | failed |
| 2 | wrong usage or refused input |
| 3 | done in part; what was read is kept, and the message says what was not |
"""


def reference():
    helps = {name: webcensus(name, "--help", env={"COLUMNS": "80"}).stdout for name in COMMANDS}
    return OPENING + "".join(f"\n## {name}\n\n```text\n{text}```\n" for name, text in helps.items())


if __name__ == "__main__":
    print(reference(), end="")
