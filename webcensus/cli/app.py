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
for command, summary in (
    (demo.demo, "Measure a model web, beside its known truth."),
    (crawl.crawl, "Crawl sites, or go on with a crawl."),
    (import_.import_, "Read web archives or other censuses."),
    (refresh.refresh, "Crawl again, to see what has changed."),
    (rot.rot, "Check old URLs, or links to other sites."),
    (estimate.estimate, "Estimate what two or more lists miss."),
    (sample_ips.sample_ips, "Count servers by sampling addresses."),
    (walk.walk, "Sample pages by random walks."),
    (status.status, "Show a crawl's progress."),
    (search.search, "Search the pages."),
    (build.build, "Make the warehouse, the index and the report."),
    (export.export, "Write tables, the site graph or the atlas."),
    (serve.serve, "Serve the report and search on this machine."),
):
    app.command(command.__name__.strip("_").replace("_", "-"), short_help=summary)(command)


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
