"""Run Great Expectations suites on data frames, offline."""

import os
from collections.abc import Sequence
from functools import cache
from typing import Any

os.environ["GX_ANALYTICS_ENABLED"] = "false"  # read as the library is imported

import great_expectations as gx
from great_expectations.data_context.types.base import ProgressBarsConfig


def validate(frame: Any, expectations: Sequence[Any], **result_format: object) -> list[Any]:
    """One result for each expectation, in their order."""
    batch = _frames().get_batch(batch_parameters={"dataframe": frame})
    for position, expectation in enumerate(expectations):
        expectation.meta = {"position": position}
    suite = gx.ExpectationSuite(name="webcensus", expectations=list(expectations))
    found = batch.validate(suite, result_format={"result_format": "SUMMARY", **result_format})
    return sorted(found.results, key=lambda result: result.expectation_config.meta["position"])


@cache
def _frames() -> Any:
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    asset = context.data_sources.add_pandas("census").add_dataframe_asset("frames")
    return asset.add_batch_definition_whole_dataframe("frame")
