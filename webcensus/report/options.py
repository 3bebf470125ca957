from typing import Annotated, Literal

from webcensus.options import ANY_CASE, AS_WORDS, CommandOptions, Texts, option

_Format = Literal["csv", "parquet", "postgres", "gexf", "gltf", "ukwa", "wat", "redirects"]


class ExportOptions(CommandOptions):
    format: Annotated[_Format, ANY_CASE] = option("csv", "", "What to write.")
    to: str = option(..., "PATH", "A folder for tables and ukwa, a postgresql:// URL for postgres, else a file.")
    table: Annotated[tuple[str, ...], AS_WORDS] = option((), "NAME", "Only this table.")
    site: Texts = option((), "SITE", "Only the rows of this site, by its name, one of its hosts or one of its URLs.")
    period: Texts = option((), "PERIOD", "Only the rows of this period, as `periods` names it.")
    by: str | None = option(None, "LABEL", "A folder for each value of this label of the sites, such as owner.")
    nodes: Annotated[Literal["sites", "hosts"], ANY_CASE] = option("sites", "", "What a GEXF graph is of.")
    no_text: bool = option(False, "", "Leave out the text of pages and documents.")
    into_schema: str = option("webcensus", "NAME", "The PostgreSQL schema that is made, or replaced.")


class ServeOptions(CommandOptions):
    port: int = option(8000, "N", "0 takes any free port.", least=0, most=65535)
    host: str = option("127.0.0.1", "ADDRESS", "Where to listen. Whoever can reach it can read the census.")
    allow_host: Texts = option((), "NAME", "Another name that browsers may call it by.")
