"""Scrapy downloader middlewares, one a policy. Each reads the request's `turn` meta key."""
