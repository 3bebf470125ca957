from typing import Annotated

from typer import Option

from webcensus.cli.flags import CensusFolder


def serve(
    port: Annotated[str, Option(metavar="N", help="0 takes any free port.")] = "8000",
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen. Whoever can reach it can read the census.")
    ] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, Option(metavar="NAME", help="Another name that browsers may call it by. Repeatable.")
    ] = None,
    census: CensusFolder = None,
) -> None:
    """Serve the report, the atlas, the dbt docs, search and a page for each site.

    It changes nothing, fetches nothing, and shows each new build without a restart.

    Example: webcensus serve --port 8080
    """
    from webcensus.cli.terminal import show
    from webcensus.report.server.application import application
    from webcensus.report.server.listening import listening, run, url_of
    from webcensus.search.searching import checked_count
    from webcensus.store.census import Census

    number, folder = checked_count("--port", port, 0, 65535), Census(census)
    app = application(folder, host, allow_host or ())
    with listening(host, number) as listener:
        show(f"Serving {folder.shown} at {url_of(listener)} (Ctrl-C stops it)")
        run(app, listener)
