"""The options of `crawl` and `refresh`. A refresh keeps to the crawl's lasting options, though it cannot set them."""

from typing import Annotated

from pydantic import Field

from webcensus.fetch.options import FetchOptions, SeedListOptions
from webcensus.options import Mark, Urls, option
from webcensus.store.options import Bounds


class RefreshOptions(FetchOptions):
    seed: Urls = option((), "SEED", "Only needed to give a seed's password again.", Mark.POSITIONAL)
    max_pages: int | None = option(None, "N", "Stop after this many pages in this run.", least=1)


class CrawlOptions(SeedListOptions, Bounds, RefreshOptions):
    seed: Urls = option((), "SEED", "URLs or host names.", Mark.POSITIONAL)
    warc: bool = option(False, "", "Also write WARC files, into warc/.", Mark.LASTING)
    redis: str | None = option(None, "URL", "Share the crawl with other workers, here.")
    workers: int = option(1, "N", "Run so many workers on this machine.", least=1, most=64)
    name: Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]{1,64}$")] | None = option(
        None, "NAME", "The crawl's name in Redis. Default: from its first seeds.",
        Mark.LASTING, takes="up to 64 letters, digits, dots and dashes",
    )  # fmt: skip
