"""A random sample of the census's pages, read in a browser with all their resources."""
