from webcensus.options import GatheringOptions, Mark, Texts, option
from webcensus.store.options import A_PATTERN, A_SUFFIX, Presentation, Suffixes, UrlPatterns


class ImportOptions(Presentation, GatheringOptions):
    paths: Texts = option(..., "PATH", "Files, folders, patterns or census folders.", Mark.POSITIONAL)
    within: Suffixes = option((), "SUFFIX", "Take only hosts under this suffix.", takes=A_SUFFIX)
    exclude: UrlPatterns = option((), "PATTERN", "Leave these URLs out.", takes=A_PATTERN)
    from_: str | None = option(None, "DATE", "Take only captures from this year, month or day on.")
    to: str | None = option(None, "DATE", "Take only captures to the end of this year, month or day.")
    no_documents: bool = option(False, "", "Leave PDF and Office files unread.")
