"""The formats of `export`: what writes each, and which options it takes. Each loads its libraries when it is used."""

from collections.abc import Callable
from pathlib import Path

from webcensus.errors import Refused
from webcensus.formatting import counted
from webcensus.options import flag_name
from webcensus.report.options import ExportOptions
from webcensus.store.census import Census

Exporter = Callable[[Census, ExportOptions], str]  # returns what to tell the user


def _files(census: Census, options: ExportOptions) -> str:
    from webcensus.report.exports.tables import export_tables

    tables, folders, place, warnings = export_tables(census, options)
    told = f"Wrote {counted(tables, 'table')} to {place}"
    told += f", in a folder for each {options.by} ({folders:,})." if options.by else "."
    return "\n".join([told, *warnings])


def _postgres(census: Census, options: ExportOptions) -> str:
    from webcensus.report.exports.postgres import export_to_postgres

    return f"Wrote {counted(export_to_postgres(census, options), 'table')} to the schema {options.into_schema}."


def _gexf(census: Census, options: ExportOptions) -> str:
    from webcensus.report.exports.gexf import export_graph

    return f"Wrote {counted(export_graph(census, options), options.nodes.removesuffix('s'))} to {options.to}."


def _ukwa(census: Census, options: ExportOptions) -> str:
    from webcensus.report.exports.ukwa import export_datasets

    written = export_datasets(census, Path(options.to))
    return "\n".join(f"Wrote {counted(lines, 'line')} to {path}." for path, lines in written.items())


def _gltf(census: Census, options: ExportOptions) -> str:
    from webcensus.atlas.gltf import export_scene

    sites, left_out = export_scene(census, Path(options.to))
    return f"Wrote {counted(sites, 'site')} to {options.to}. {left_out}".rstrip()


def _wat(census: Census, options: ExportOptions) -> str:
    from webcensus.report.exports.wat import export_wat

    return f"Wrote {counted(export_wat(census, Path(options.to)), 'capture')} to {options.to}."


def _redirects(census: Census, options: ExportOptions) -> str:
    from webcensus.report.exports.redirects import export_redirects

    dead, with_target, unmapped = export_redirects(census, options)
    told = f"Wrote {counted(dead, 'dead URL')} to {options.to}, {with_target:,} with somewhere to lead."
    if with_target < dead and not census.options().replay:
        told += " To lead more to their archived copies, give --replay to `build`, or --memento to `rot`."
    return told + f" The map leaves out {unmapped:,} that nginx cannot take, or tell from a page." * bool(unmapped)


_ROWS = {"table", "site", "period"}
_FORMATS: dict[str, tuple[Exporter, set[str]]] = {
    "csv": (_files, {*_ROWS, "by"}),
    "parquet": (_files, {*_ROWS, "by"}),
    "postgres": (_postgres, {*_ROWS, "into_schema"}),
    "gexf": (_gexf, {"period", "nodes"}),
    "ukwa": (_ukwa, set()),
    "gltf": (_gltf, set()),
    "wat": (_wat, set()),
    "redirects": (_redirects, {"site"}),
}


def exporter_for(options: ExportOptions) -> Exporter:
    """An option that the format would pass over is refused, or more would be handed out than was asked for."""
    write, taken = _FORMATS[options.format]
    for name in sorted(options.model_fields_set - taken - {"census", "format", "to", "no_text"}):
        raise Refused(f"--format {options.format} does not take {flag_name(name)}.")
    if "://" in options.to and write is not _postgres:
        raise Refused("--to names a server, and this format is written to disk. Add --format postgres.")
    return write
