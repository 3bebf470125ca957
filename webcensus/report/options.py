from typing import Annotated, Literal

from webcensus.options import ANY_CASE, CommandOptions, Texts, option


class ExportOptions(CommandOptions):
    format: Annotated[Literal["parquet", "csv", "gexf", "gltf"], ANY_CASE] = option(
        ..., "", "Tables, the site graph or the atlas."
    )
    to: str = option(..., "PATH", "A folder for tables; else a file. A .glb is binary glTF.")
    no_text: bool = option(False, "", "Leave out the text of pages.")


class ServeOptions(CommandOptions):
    port: int = option(8000, "N", "0 takes any free port.", least=0, most=65535)
    host: str = option("127.0.0.1", "ADDRESS", "Where to listen. Whoever can reach it can read the census.")
    allow_host: Texts = option((), "NAME", "Another name that browsers may call it by.")
