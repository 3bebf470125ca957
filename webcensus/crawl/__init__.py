"""What to fetch, when and how: the frontier, politeness, middlewares and handlers."""
