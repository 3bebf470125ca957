"""A Scrapy tuned to do nothing but fetch: it is given every URL, and reads and keeps nothing.

python -m benchmarks.peers.fetching_spider URLS
"""

import sys
from pathlib import Path

from scrapy import Spider
from scrapy.crawler import AsyncCrawlerProcess

SETTINGS = {
    "CONCURRENT_ITEMS": 1,
    "CONCURRENT_REQUESTS": 64,
    "DOWNLOADER_MIDDLEWARES_BASE": {},
    "EXTENSIONS_BASE": {},
    "LOG_LEVEL": "ERROR",
    "SPIDER_MIDDLEWARES_BASE": {},
    "WARN_ON_GENERATOR_RETURN_VALUE": False,
}


class FetchingSpider(Spider):
    name = "fetching"

    def parse(self, response):
        return None


if __name__ == "__main__":
    process = AsyncCrawlerProcess(SETTINGS)
    process.crawl(FetchingSpider, start_urls=Path(sys.argv[1]).read_text().split())
    process.start()
