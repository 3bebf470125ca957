"""Scrapy downloader middlewares, one a policy."""
