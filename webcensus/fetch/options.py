"""The options of every command that makes requests."""

import secrets

from webcensus.options import GatheringOptions, Model, Texts, option
from webcensus.store.options import Politeness


class FetchOptions(Politeness, GatheringOptions):
    pass


class ColumnOptions(Model):
    column: Texts = option((), "NAME", "The URL column, by header or number, in the lists that have it.")


class SeedListOptions(ColumnOptions):
    seeds: Texts = option((), "FILE", "A list of seeds; - is standard input.")


class SampleOptions(Model):
    random_seed: int | None = option(
        None, "N", "The same number gives the same sample. Default: a new one, which is recorded.",
        least=0, most=2**63 - 1,
    )  # fmt: skip

    def sampling_seed(self) -> int:
        """Two runs that name none must not repeat one sample."""
        return secrets.randbelow(10**6) if self.random_seed is None else self.random_seed
