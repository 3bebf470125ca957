"""The command line: one short module a command."""


def main() -> None:
    from webcensus.cli.app import run

    run()
