"""The `webcensus` program. Commands import their machinery as they run, so that `--help` is quick."""

from importlib.metadata import version
from typing import Annotated

import typer

from webcensus.cli import (
    build,
    crawl,
    demo,
    estimate,
    export,
    import_,
    refresh,
    rot,
    sample_ips,
    search,
    serve,
    status,
    walk,
)
from webcensus.cli.terminal import plain_errors

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    demo.demo,
    crawl.crawl,
    import_.import_,
    refresh.refresh,
    rot.rot,
    estimate.estimate,
    sample_ips.sample_ips,
    walk.walk,
    status.status,
    search.search,
    build.build,
    export.export,
    serve.serve,
):
    app.command(command.__name__.strip("_").replace("_", "-"))(command)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"webcensus {version('webcensus')}")
        raise typer.Exit


@app.callback()
def _program(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Measure a part of the web: how big it is, what its pages are like and how its sites link."""


def run() -> None:
    with plain_errors():
        app(prog_name="webcensus")
