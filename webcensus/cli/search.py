from webcensus.cli.steps.search_results import search_live, show_results
from webcensus.errors import Refused
from webcensus.options import flag_name
from webcensus.search.options import LiveOptions, QueryOptions, SearchOptions
from webcensus.search.searching import SearchIndex, checked_question
from webcensus.store.census import Census


def search(options: SearchOptions) -> int:
    """Search the titles, text and incoming link text of the census's pages.

    Words are optional, and quoted phrases must occur. Only --live makes requests; the options from --seed to
    --timeout steer it, and what it fetches joins the census.

    Example: webcensus search 'tide tables "high water" site:example.org'
    """
    if options.live:
        return search_live(options)
    if steering := options.model_fields_set & (LiveOptions.model_fields.keys() - QueryOptions.model_fields.keys()):
        raise Refused(f"{flag_name(min(steering))} goes with --live.")
    question = checked_question(" ".join(options.query))
    show_results(SearchIndex(Census(options.census)).search(question, options.limit), question, options.json_)
    return 0
