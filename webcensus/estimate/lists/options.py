from typing import Annotated, Literal

from pydantic import BeforeValidator

from webcensus.fetch.options import ColumnOptions
from webcensus.options import GatheringOptions, Mark, Texts, option

_SINGULAR = BeforeValidator(lambda unit: str(unit).lower().removesuffix("s"))


class EstimateOptions(ColumnOptions, GatheringOptions):
    lists: Texts = option(
        (), "LIST", "Two or more: files of URLs or hosts, archives, censuses, or walk:DIR for a walk's sample.",
        Mark.POSITIONAL,
    )  # fmt: skip
    unit: Annotated[Literal["url", "host", "site"] | None, _SINGULAR] = option(
        None, "", "What to count. Default: url, or host for lists of hosts."
    )
    within: Texts = option((), "SUFFIX|FILE", "Keep only hosts under these names.")
    uniform: Texts = option((), "LIST", "Declare this list a uniform random sample.")
    lycos: bool = option(False, "", "Leave out URLs that hold ? or =, carry state or are endless.")
