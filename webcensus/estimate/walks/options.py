from webcensus.fetch.options import FetchOptions, SampleOptions, SeedListOptions
from webcensus.options import Mark, Texts, Urls, option
from webcensus.store.options import Scoped, ScopeKind

WALKS = 4


class WalkOptions(SeedListOptions, Scoped, SampleOptions, FetchOptions):
    seed: Urls = option((), "SEED", "URLs or host names to start from.", Mark.POSITIONAL)
    steps: int = option(
        ..., "N", "Of all walks together; each fetches one URL at most. An interval needs some thousands.",
        least=1, most=2_000_000,
    )  # fmt: skip
    walks: int = option(WALKS, "N", "Walks to compare with one another.", least=WALKS, most=64)
    index: Texts = option((), "CENSUS", "Another census to take in-links from.")
    base: str | None = option(None, "LIST", "Live pages, as a file or a census; their share gives the size.")
    scope: ScopeKind = option("site", "", "Where it may go, from the seeds and the index.")
