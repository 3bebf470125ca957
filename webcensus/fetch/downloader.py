"""Scrapy's downloader, less its queue and clock for each host, which the dispatcher has already applied."""

from scrapy import Request
from scrapy.core.downloader import Downloader
from scrapy.http import Response


class TurnDownloader(Downloader):
    async def _enqueue_request(self, request: Request) -> Response:
        return await self.handlers.download_request_async(request)
