"""Requests for URLs that nothing has named: a page that cannot exist, and a sitemap that may."""
