from webcensus.fetch.options import ColumnOptions, FetchOptions
from webcensus.options import Mark, Texts, Urls, option


class RotOptions(ColumnOptions, FetchOptions):
    file: Texts = option((), "FILE", "Lists of URLs, with or without dates.", Mark.POSITIONAL)
    per_year: int = option(1000, "N", "URLs to draw from each year.", least=1)
    random_seed: int = option(1, "N", "Another number draws another panel.", least=0, most=2**63 - 1)
    links: bool = option(False, "", "Check every link that leaves the census instead.")
    memento: Urls = option((), "TIMEMAP_URL", "An archive to ask for its copies.")
    date_column: str | None = option(None, "NAME", "The lists' date column, or none.")
