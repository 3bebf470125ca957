from webcensus.report.options import ServeOptions


def serve(options: ServeOptions) -> None:
    """Serve the report, the atlas, the dbt docs, search and a page for each site.

    It changes nothing, fetches nothing, and shows each new build without a restart.

    Example: webcensus serve --port 8080
    """
    from webcensus.cli.terminal import show
    from webcensus.report.server.application import application
    from webcensus.report.server.listening import listening, run, url_of
    from webcensus.store.census import Census

    census = Census(options.census)
    app = application(census, options.host, options.allow_host)
    with listening(options.host, options.port) as listener:
        show(f"Serving {census.shown} at {url_of(listener)} (Ctrl-C stops it)")
        run(app, listener)
