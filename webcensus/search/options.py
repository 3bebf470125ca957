from webcensus.fetch.options import FetchOptions, SeedListOptions
from webcensus.options import CommandOptions, GatheringOptions, Mark, Texts, Urls, option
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
    from_: str | None = option(None, "DATE", "Search the captures from this year, month or day on, old ones too.")
    to: str | None = option(None, "DATE", "Search the captures to the end of this year, month or day.")
    all_: bool = option(False, "", "Show translations and near-copies too.")
    json_: bool = option(False, "", "Print one object a line.")
    live: bool = option(False, "", "Also fetch the pages most likely to answer it.")


class TrendOptions(CommandOptions):
    terms: Texts = option(..., "TERM", "A word, or several in quotes for a phrase.", Mark.POSITIONAL)
    site: str | None = option(None, "SITE", "Count only the pages of this site or host.")
    json_: bool = option(False, "", "Print one object a line, for each term and period.")
