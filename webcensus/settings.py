"""Scrapy settings. What a user may choose is in `webcensus.store.options`."""

from typing import Any

BOT_NAME = USER_AGENT = "webcensus"
SPIDER_MODULES = ["webcensus.spiders"]
COMMANDS_MODULE = "webcensus.cli.scrapy_commands"
LOG_LEVEL = "INFO"

# Both consoles run any Python that a local process sends them.
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
DOWNLOAD_HANDLERS = {"file": None, "data": None, "s3": None}

# For `scrapy shell`, `scrapy fetch` and any spider that does without the census machinery below.
ROBOTSTXT_OBEY = True
CONCURRENT_REQUESTS_PER_DOMAIN = 1
DOWNLOAD_DELAY = 1
DOWNLOAD_DELAY_JITTER = 0
DOWNLOAD_VERIFY_CERTIFICATES = True
TWISTED_REACTOR_ENABLED = False

# Seconds before each new try of a passing failure, and the longest that a run waits with nothing to do.
CENSUS_RETRY_WAITS = [2, 10, 30, 300, 1800, 10800]
CENSUS_PATIENCE = 120

# Every spider of a census runs with these. The scheduler keeps the delays, so Scrapy's own is off.
CENSUS_MACHINERY: dict[str, Any] = {
    "SCHEDULER": "webcensus.fetch.scheduler.PoliteScheduler",
    "DOWNLOADER": "webcensus.fetch.downloader.TurnDownloader",
    "CONCURRENT_REQUESTS": 512,
    "CONCURRENT_ITEMS": 1,
    "DOWNLOAD_DELAY": 0,
    "DOWNLOADER_MIDDLEWARES_BASE": {},
    "DOWNLOADER_MIDDLEWARES": {
        "webcensus.fetch.middlewares.guard.AddressGuard": 100,
        "webcensus.fetch.middlewares.robots.RobotsRules": 200,
        "webcensus.fetch.middlewares.cookies.ChainCookies": 700,
    },
    "DOWNLOAD_HANDLERS_BASE": {},
    "DOWNLOAD_HANDLERS": {
        "http": "webcensus.fetch.handlers.http.HttpHandler",
        "https": "webcensus.fetch.handlers.http.HttpHandler",
        "ftp": "webcensus.fetch.handlers.ftp.FtpHandler",
        "gopher": "webcensus.fetch.handlers.gopher.GopherHandler",
    },
    "SPIDER_MIDDLEWARES_BASE": {},
    "ITEM_PIPELINES": {
        "webcensus.pipelines.archive.ArchivePipeline": 50,
        "webcensus.pipelines.read.ReadPipeline": 100,
        "webcensus.pipelines.follow.FollowPipeline": 200,
        "webcensus.pipelines.land.LandPipeline": 300,
    },
    "WARN_ON_GENERATOR_RETURN_VALUE": False,
}
