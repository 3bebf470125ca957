"""Fetch an index from a CDX server, page by page, into files that are then imported as any others."""
