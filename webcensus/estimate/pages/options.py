from webcensus.fetch.options import FetchOptions, SampleOptions
from webcensus.options import option


class PageSampleOptions(SampleOptions, FetchOptions):
    size: int = option(
        ..., "N", "Pages to draw. An interval needs 30, and some hundreds make it narrow.", least=1, most=10_000
    )
