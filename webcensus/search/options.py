from webcensus.fetch.options import FetchOptions, SeedListOptions
from webcensus.options import GatheringOptions, Mark, Texts, Urls, option
from webcensus.search.searching import MOST_RESULTS
from webcensus.store.options import Scoped, ScopeKind


class QueryOptions(GatheringOptions):
    query: Texts = option(..., "QUERY", 'Words, "phrases" and site:NAME.', Mark.POSITIONAL)
    limit: int = option(10, "N", "Results to show, and with --live to look for.", least=1, most=MOST_RESULTS)


class LiveOptions(SeedListOptions, Scoped, FetchOptions, QueryOptions):
    seed: Urls = option((), "URL", "Start here, not from the best matches.")
    max_pages: int = option(200, "N", "Stop after this many pages.", least=1)
    seconds: float = option(60.0, "SECONDS", "Stop after this long.", least=0.01)
    scope: ScopeKind = option("site", "", "Where it may go. Default: web with a contact, else site.")


class SearchOptions(LiveOptions):
    json_: bool = option(False, "", "Print one object a line.")
    live: bool = option(False, "", "Also fetch the pages most likely to answer it.")
