"""The options of `crawl` and `refresh`. A refresh keeps to the crawl's lasting options, though it cannot set them."""

from contextlib import suppress
from typing import Annotated, Literal, Self

from pydantic import Field

from webcensus.errors import Refused
from webcensus.fetch.options import FetchOptions, SeedListOptions
from webcensus.options import ANY_CASE, Mark, Texts, Urls, flag_name, option
from webcensus.store.options import Bounds, UrlRules
from webcensus.web.patterns import checked_pattern
from webcensus.web.typed import without_password


class RefreshOptions(FetchOptions):
    seed: Urls = option((), "SEED", "Only needed to give a seed's password again.", Mark.POSITIONAL)
    max_pages: int | None = option(None, "N", "Stop after this many pages in this run.", least=1)


class CrawlOptions(SeedListOptions, UrlRules, Bounds, RefreshOptions):
    seed: Urls = option((), "SEED", "URLs or host names.", Mark.POSITIONAL)
    undo: Texts = option((), "VALUE", "Take back an earlier --exclude, --follow or --ignore-param.")
    documents: bool = option(
        True, "", "Read PDF and Office files, and follow their links. This is the default.", Mark.LASTING, Mark.AGREED
    )
    assets: bool = option(
        False, "", "Also check and weigh images, scripts, styles and fonts.", Mark.LASTING, Mark.AGREED
    )
    warc: bool = option(False, "", "Also write WARC files, into warc/.", Mark.LASTING)
    render: Annotated[Literal["shells", "all", "none"], ANY_CASE] = option(
        "none", "", "Read pages in Chromium: those that are empty without scripts, or all.", Mark.LASTING
    )
    redis: str | None = option(None, "URL", "Share the crawl with other workers, here.")
    workers: int = option(1, "N", "Run so many workers on this machine.", least=1, most=64)
    name: Annotated[str, Field(pattern=r"^[A-Za-z0-9_.-]{1,64}$")] | None = option(
        None, "NAME", "The crawl's name in Redis. Default: from its first seeds.",
        Mark.LASTING, takes="up to 64 letters, digits, dots and dashes",
    )  # fmt: skip

    def undone(self) -> Self:
        rules = self.marked(Mark.ADDED)
        for value in self.undo:
            spellings = {value}
            with suppress(ValueError):
                spellings |= {checked_pattern(value), checked_pattern(value).removesuffix("/")}
            if spellings.isdisjoint(each for values in rules.values() for each in values):
                held = ", ".join(f"{flag_name(name)} {each}" for name, values in rules.items() for each in values)
                raise Refused(f"There is no '{without_password(value)}' to undo. The census has {held or 'none'}.")
            rules = {name: tuple(each for each in values if each not in spellings) for name, values in rules.items()}
        return self.model_copy(update=rules)
