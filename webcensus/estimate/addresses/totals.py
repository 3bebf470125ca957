"""From a simple random sample without replacement to the whole of its frame."""

from collections.abc import Sequence

import numpy as np

from webcensus.estimate.intervals import Interval
from webcensus.estimate.proportions import wilson

_RESAMPLES = 2000
_CELLS_AT_ONCE = 2_000_000


def count_in_frame(found: int, drawn: int, frame: int) -> Interval:
    """Wilson's interval, narrowed by the share of the frame that was drawn."""
    if drawn == frame:
        return Interval(found, found, found)
    worth = (frame - 1) / (frame - drawn)
    low, high = wilson(found * worth, drawn * worth)
    return Interval(frame * found / drawn, max(frame * low, found), min(frame * high, frame - drawn + found))


def total_in_frame(values: Sequence[int], drawn: int, frame: int) -> Interval:
    """The sum of a skewed measure, by the bootstrap-t. The draws beyond `values` count 0; some value must not."""
    seen = sum(values)
    if drawn == frame:
        return Interval(seen, seen, seen)
    sizes, repeats = np.unique([*values, 0], return_counts=True)
    repeats[0] += drawn - len(values) - 1
    random, batches = np.random.default_rng(0), -(-_RESAMPLES * len(sizes) // _CELLS_AT_ONCE)
    moments = np.column_stack([sizes, sizes.astype(float) ** 2]) / drawn
    means, squares = np.concatenate(
        [random.multinomial(drawn, repeats / drawn, _RESAMPLES // batches + 1) @ moments for _ in range(batches)]
    ).T
    mean, square = repeats @ moments
    deviation = np.sqrt(max(square - mean**2, 0))
    # A resample without spread would divide by zero; it gets that of a single page among the draws.
    pivots = (means - mean) / np.sqrt(np.maximum(squares - means**2, 1 / drawn))
    low, high = frame * (mean - np.quantile(pivots, [0.975, 0.025]) * deviation * np.sqrt(1 - drawn / frame))
    return Interval(float(frame * mean), float(max(low, seen)), float(max(high, frame * mean)))
