from pathlib import Path

from webcensus.report.options import ExportOptions


def export(options: ExportOptions) -> None:
    """Write the published tables as Parquet or CSV, the site graph as GEXF, or the atlas as glTF.

    Example: webcensus export --format csv --to tables --no-text
    """
    from webcensus.atlas.gltf import export_scene
    from webcensus.cli.terminal import show, step
    from webcensus.formatting import counted
    from webcensus.report.exports.gexf import export_graph
    from webcensus.report.exports.tables import export_tables
    from webcensus.store.census import Census

    census, to, left_out = Census(options.census), Path(options.to), ""
    census.keep_private()
    with step("Exporting"):
        if options.format == "gexf":
            written = counted(export_graph(census, to), "site")
        elif options.format == "gltf":
            sites, left_out = export_scene(census, to)
            written = counted(sites, "site")
        else:
            written = counted(export_tables(census, to, options.format, with_text=not options.no_text), "table")
    show(f"Wrote {written} to {to}. {left_out}".rstrip())
