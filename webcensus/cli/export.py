from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from webcensus.cli.flags import CensusFolder


class Format(StrEnum):
    PARQUET = "parquet"
    CSV = "csv"
    GEXF = "gexf"


def export(
    kind: Annotated[Format, Option("--format", case_sensitive=False, help="Tables, or the site graph for Gephi.")],
    to: Annotated[Path, Option(metavar="PATH", help="A folder for tables; a file for the graph.")],
    no_text: Annotated[bool, Option("--no-text", help="Leave out the text of pages.")] = False,
    census: CensusFolder = None,
) -> None:
    """Write the published tables as Parquet or CSV, or the site graph as GEXF.

    Example: webcensus export --format csv --to tables --no-text
    """
    from webcensus.cli.terminal import show, step
    from webcensus.store.census import Census
    from webcensus.views.gexf import export_graph
    from webcensus.views.numbers import counted
    from webcensus.views.tables import export_tables

    with step("Exporting"):
        if kind is Format.GEXF:
            written = counted(export_graph(Census(census), to), "site")
        else:
            written = counted(export_tables(Census(census), to, kind, with_text=not no_text), "table")
    show(f"Wrote {written} to {to}.")
