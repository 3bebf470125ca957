"""A stock Scrapy CrawlSpider that writes title, text and links.

python -m benchmarks.peers.stock_spider SEEDS OUTPUT
"""

import sys
from pathlib import Path
from urllib.parse import urlsplit

from scrapy.crawler import AsyncCrawlerProcess
from scrapy.http import HtmlResponse
from scrapy.linkextractors import LinkExtractor
from scrapy.spiders import CrawlSpider, Rule


class StockSpider(CrawlSpider):
    name = "stock"
    rules = (Rule(LinkExtractor(), callback="parse_page", follow=True),)

    def parse_page(self, response):
        if isinstance(response, HtmlResponse):
            yield {
                "url": response.url,
                "title": response.css("title::text").get(),
                "text": " ".join(response.xpath("//body//text()[not(parent::script|parent::style)]").getall()),
                "links": [response.urljoin(href) for href in response.css("a::attr(href)").getall()],
            }


if __name__ == "__main__":
    seeds = Path(sys.argv[1]).read_text().split()
    settings = {
        "FEEDS": {sys.argv[2]: {"format": "jsonlines"}},
        "ROBOTSTXT_OBEY": True,
        "LOG_LEVEL": "ERROR",
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
    }
    process = AsyncCrawlerProcess(settings)
    process.crawl(StockSpider, start_urls=seeds, allowed_domains=[urlsplit(url).hostname for url in seeds])
    process.start()
