"""WebCrawler's real-time mode: a query steers the crawler."""
