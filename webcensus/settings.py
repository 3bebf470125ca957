"""Scrapy settings. A project of your own begins its settings with `from webcensus.settings import *`."""

BOT_NAME = USER_AGENT = "webcensus"
SPIDER_MODULES = ["webcensus.spiders"]
COMMANDS_MODULE = "webcensus.cli.scrapy_commands"
LOG_LEVEL = "INFO"

# Both consoles run any Python that a local process sends them.
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
DOWNLOAD_HANDLERS = {"file": None, "data": None, "s3": None}

# For `scrapy shell`, `scrapy fetch` and any spider that does without `webcensus.fetch.machinery`.
ROBOTSTXT_OBEY = True
CONCURRENT_REQUESTS_PER_DOMAIN = 1
DOWNLOAD_DELAY = 1
DOWNLOAD_DELAY_JITTER = 0
DOWNLOAD_VERIFY_CERTIFICATES = True
TWISTED_REACTOR_ENABLED = False

# Seconds before each new try of a passing failure, and the longest that a run waits with nothing to do.
CENSUS_RETRY_WAITS = [2, 10, 30, 300, 1800, 10800]
CENSUS_PATIENCE = 120
