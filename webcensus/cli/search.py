from typing import Annotated

from typer import Argument, Exit, Option

from webcensus.cli.flags import AllowNetwork, CensusFolder, Contact, Delay, NoBuild, Timeout
from webcensus.errors import Refused


def search(
    query: Annotated[list[str], Argument(metavar="QUERY", help='Words, "phrases" and site:NAME.')],
    limit: Annotated[str, Option(metavar="N", help="Results to show, and with --live to look for.")] = "10",
    as_json: Annotated[bool, Option("--json", help="Print one object a line.")] = False,
    live: Annotated[bool, Option("--live", help="Also fetch the pages most likely to answer it.")] = False,
    seed: Annotated[
        list[str] | None, Option(metavar="URL", help="Start here, not from the best matches. Repeatable.")
    ] = None,
    seeds: Annotated[list[str] | None, Option(metavar="FILE", help="A list of seeds; - is standard input.")] = None,
    column: Annotated[str | None, Option(metavar="NAME", help="The list's URL column, by header or number.")] = None,
    max_pages: Annotated[str | None, Option(metavar="N", help="Stop after this many pages. Default: 200.")] = None,
    seconds: Annotated[str | None, Option(metavar="N", help="Stop after this long. Default: 60.")] = None,
    scope: Annotated[
        str | None,
        Option(metavar="site|host|prefix|web", help="Where it may go. Default: web with a contact, else site."),
    ] = None,
    within: Annotated[
        list[str] | None, Option(metavar="SUFFIX", help="Go to any site under this suffix. Repeatable.")
    ] = None,
    delay: Delay = None,
    contact: Contact = None,
    allow_network: AllowNetwork = None,
    timeout: Timeout = None,
    no_build: NoBuild = False,
    census: CensusFolder = None,
) -> None:
    """Search the titles, text and incoming link text of the census's pages.

    Words are optional, and quoted phrases must occur. Only --live makes requests; the options after it steer it,
    and what it fetches joins the census.

    Example: webcensus search 'tide tables "high water" site:example.org'
    """
    from webcensus.cli.steps.search_results import search_live, show_results
    from webcensus.search.searching import SearchIndex, checked_count, checked_question
    from webcensus.store.census import Census

    steering = {
        "seed": seed,
        "seeds": seeds,
        "column": column,
        "max_pages": max_pages,
        "seconds": seconds,
        "scope": scope,
        "within": within,
        "delay": delay,
        "contact": contact,
        "allow_network": allow_network,
        "timeout": timeout,
    }
    given, text = {name: value for name, value in steering.items() if value is not None}, " ".join(query)
    if live:
        raise Exit(search_live(as_json, no_build, query=text, census=census, limit=limit, **given))
    if given:
        raise Refused(f"--{next(iter(given)).replace('_', '-')} goes with --live.")
    question, count = checked_question(text), checked_count("--limit", limit)
    show_results(SearchIndex(Census(census)).search(question, count), question, as_json)
