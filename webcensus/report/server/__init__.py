"""`webcensus serve`."""
