from webcensus.cli.steps.search_results import search_live, show_results, show_total
from webcensus.errors import Refused
from webcensus.lists.dates import dates_between
from webcensus.options import flag_name
from webcensus.search.options import LiveOptions, QueryOptions, SearchOptions
from webcensus.search.searching import SearchIndex, checked_question
from webcensus.store.census import Census


def search(options: SearchOptions) -> int:
    """Search the titles, text and incoming link text of the census's pages and documents.

    Words are optional, and quoted phrases must occur. Only --live makes requests; the options from --seed to
    --timeout steer it, and what it fetches joins the census.

    Example: webcensus search 'tide tables "high water" site:example.org'
    """
    if options.live:
        if of_the_index := options.model_fields_set & {"from_", "to", "all_"}:
            raise Refused(f"{flag_name(min(of_the_index))} does not go with --live.")
        return search_live(options)
    if steering := options.model_fields_set & (LiveOptions.model_fields.keys() - QueryOptions.model_fields.keys()):
        raise Refused(f"{flag_name(min(steering))} goes with --live.")
    question = checked_question(" ".join(options.query), *dates_between(options.from_, options.to))
    index = SearchIndex(Census(options.census))
    results = index.results(question, options.limit, folds=not options.all_)
    show_results(results.hits, question, options.json_)
    show_total(results, options.json_)
    return 0
