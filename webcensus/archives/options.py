from webcensus.fetch.options import FetchOptions
from webcensus.options import Mark, Texts, option
from webcensus.store.options import A_PATTERN, A_SUFFIX, Presentation, Suffixes, UrlPatterns


class ImportOptions(Presentation, FetchOptions):
    paths: Texts = option(
        (), "PATH", "Files, folders, patterns, census folders or s3://BUCKET/PREFIX.", Mark.POSITIONAL
    )
    cdx_server: str | None = option(
        None, "URL", "Ask this CDX API for its index of each domain that --within names. --delay and its kin apply."
    )
    cluster: str | None = option(None, "ADDRESS", "Share the work among the workers of this Dask scheduler.")
    within: Suffixes = option((), "SUFFIX", "Take only hosts under this suffix.", takes=A_SUFFIX)
    exclude: UrlPatterns = option((), "PATTERN", "Leave these URLs out.", takes=A_PATTERN)
    from_: str | None = option(None, "DATE", "Take only captures from this year, month or day on.")
    to: str | None = option(None, "DATE", "Take only captures to the end of this year, month or day.")
    no_documents: bool = option(False, "", "Leave PDF and Office files unread.")

    @property
    def presentation(self) -> Presentation:
        """All that stays with the census. The pace at which an archive was asked must not become a crawl's."""
        return Presentation.given(self.model_dump(include=set(Presentation.model_fields), exclude_unset=True))
