"""One policy each, applied to a request's turn. The downloader calls them itself, so no setting removes them."""
