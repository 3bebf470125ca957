"""One policy each, on the request's `turn` meta key. The downloader calls them itself, so no setting removes them."""
