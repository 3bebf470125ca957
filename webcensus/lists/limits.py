"""How large a list may be. The full Tranco list, about 150 MB, fits with room to spare."""

from webcensus.errors import Refused

LIMITS = {"bytes": 512 * 2**20, "lines": 10_000_000, "columns": 16_384, "cells": 100_000_000}


def check_size(name: str, **counts: int) -> None:
    for unit, count in counts.items():
        if count > LIMITS[unit]:
            raise Refused(f"{name} is too large: a list may hold {LIMITS[unit]:,} {unit}, once unpacked")
