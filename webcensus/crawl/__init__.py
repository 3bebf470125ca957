"""What to fetch next: seeds, the frontier, redirects and resuming."""
