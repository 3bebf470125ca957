"""One polite request: the dispatcher, pace, DNS, the robots cache, middlewares and handlers."""
