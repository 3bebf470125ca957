"""Scrapy download handlers, one a protocol."""
