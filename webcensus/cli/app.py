"""The `webcensus` program. Only the command that is asked for is loaded, so that starting is quick."""

from importlib import import_module

import click

from webcensus.cli.terminal import plain_errors

COMMANDS = {
    "demo": "Measure a model web, beside its known truth.",
    "crawl": "Crawl sites, or go on with a crawl.",
    "import": "Read web archives or other censuses.",
    "refresh": "Crawl again, to see what has changed.",
    "rot": "Check old URLs, or links to other sites.",
    "estimate": "Estimate what two or more lists miss.",
    "sample-ips": "Count servers by sampling addresses.",
    "sample-pages": "Estimate what pages are like in a browser.",
    "walk": "Sample pages by random walks.",
    "status": "Show a crawl's progress.",
    "search": "Search the pages.",
    "trend": "Show how common a term was in each period.",
    "forget": "Remove sites, URLs or an imported file for good.",
    "build": "Make the warehouse, the index and the report.",
    "export": "Write tables, the site graph or the atlas.",
    "serve": "Serve the report and search on this machine.",
}


class _Commands(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        from webcensus.cli.command import command_of

        name, _, rest = super().resolve_command(ctx, args)
        module = str(name).replace("-", "_").replace("import", "import_")
        return name, command_of(str(name), getattr(import_module(f"webcensus.cli.{module}"), module)), rest

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)


@click.group(
    cls=_Commands,
    commands=[click.Command(name, short_help=summary) for name, summary in COMMANDS.items()],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="webcensus", message="webcensus %(version)s", help="Print the version.")
def app() -> None:
    """Measure a part of the web: how big it is, what its pages are like and how its sites link."""


def run() -> None:
    with plain_errors():
        app(prog_name="webcensus")
