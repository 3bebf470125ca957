"""Intervals for shares."""

import math

Z = 1.959963984540054  # 95% of a normal distribution lies within so many deviations


def wilson(successes: float, trials: float, z: float = Z) -> tuple[float, float]:
    """Wilson's score interval, by default at 95%. The counts may be effective ones, and no trials allow any share."""
    if not 0 <= successes <= trials:
        raise ValueError(f"{successes} successes in {trials} trials")
    if not trials:
        return 0.0, 1.0
    centre = (successes + z**2 / 2) / (trials + z**2)
    reach = z * math.sqrt(successes * (trials - successes) / trials + z**2 / 4) / (trials + z**2)
    # Rounding must not leave the observed share outside its own interval.
    return 0.0 if successes == 0 else centre - reach, 1.0 if successes == trials else centre + reach
