from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from webcensus.cli.flags import CensusFolder


class Format(StrEnum):
    PARQUET = "parquet"
    CSV = "csv"
    GEXF = "gexf"
    GLTF = "gltf"


def export(
    kind: Annotated[Format, Option("--format", case_sensitive=False, help="Tables, the site graph or the atlas.")],
    to: Annotated[Path, Option(metavar="PATH", help="A folder for tables; else a file. A .glb is binary glTF.")],
    no_text: Annotated[bool, Option("--no-text", help="Leave out the text of pages.")] = False,
    census: CensusFolder = None,
) -> None:
    """Write the published tables as Parquet or CSV, the site graph as GEXF, or the atlas as glTF.

    Example: webcensus export --format csv --to tables --no-text
    """
    from webcensus.atlas.gltf import export_scene
    from webcensus.cli.terminal import show, step
    from webcensus.formatting import counted
    from webcensus.report.exports.gexf import export_graph
    from webcensus.report.exports.tables import export_tables
    from webcensus.store.census import Census

    left_out = ""
    with step("Exporting"):
        if kind is Format.GEXF:
            written = counted(export_graph(Census(census), to), "site")
        elif kind is Format.GLTF:
            sites, left_out = export_scene(Census(census), to)
            written = counted(sites, "site")
        else:
            written = counted(export_tables(Census(census), to, kind, with_text=not no_text), "table")
    show(f"Wrote {written} to {to}. {left_out}".rstrip())
