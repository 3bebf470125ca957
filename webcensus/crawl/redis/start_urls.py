"""Seeds pushed to `<spider>:start_urls`. scrapy-redis names the key and pops from it, as a list or a set."""

import json
import math
from contextlib import suppress

from redis import RedisError
from scrapy import Request
from scrapy_redis.spiders import RedisMixin

from webcensus.crawl.redis.connection import PARAMETERS
from webcensus.crawl.redis.session import SharedSession
from webcensus.crawl.requests import listed_seed
from webcensus.fetch.hosts import Priority
from webcensus.fetch.spider import CapturingSpider
from webcensus.fetch.visits import Visit
from webcensus.store.rows import Seed


class StartUrls(RedisMixin):  # type: ignore[misc]
    def __init__(self, spider: CapturingSpider, session: SharedSession) -> None:
        self.name, self.logger, self.redis_key = spider.name, spider.logger, getattr(spider, "redis_key", None)
        self._spider, self._session = spider, session
        self.setup_redis(spider.crawler)
        self.server.connection_pool.connection_kwargs.update(PARAMETERS)

    def spider_idle(self) -> None:
        """The scheduler decides: scrapy-redis would read seeds only when idle, and by default never end."""

    @property
    def idle_seconds(self) -> float:
        """How long to wait for seeds, with nothing to do. Without the setting, only for the first."""
        if "MAX_IDLE_TIME_BEFORE_CLOSE" in self._spider.settings:
            return self.max_idle_time or math.inf
        return math.inf if self._session.seeds.is_empty else 0

    def take(self) -> bool:
        """Whether there were any."""
        session, entries = self._session, []
        if session.redis.is_joined and not session.budget.is_spent and not session.job.is_called_off:
            with suppress(RedisError):
                entries = self.fetch_data(self.redis_key, self.redis_batch_size)
        if seeds := [seed for entry in entries if (seed := self._seed_in(entry))]:
            session.add_seeds(seeds)
        for seed in seeds:
            session.frontier.offer(Visit(seed.url, seed=seed), Priority.URGENT)
        if entries:
            session.flush()  # Redis no longer has them
        return bool(entries)

    def _seed_in(self, entry: bytes | str) -> Seed | None:
        """None if it was refused, or has gone as a request that carries its `meta`."""
        url = text = entry if isinstance(entry, str) else entry.decode(self.redis_encoding, "replace")
        try:
            fields = json.loads(text) if text.lstrip().startswith("{") else {"url": text}
            url, meta = str(fields.pop("url", "")), fields.pop("meta", None)
            if str(fields.pop("method", "GET")).upper() != "GET" or fields:
                raise ValueError("a census sends only GET, without form data")
            seed = listed_seed(url)
            if not meta:
                return seed
            self._spider.crawler.engine.crawl(Request(seed.url, meta={**meta, "is_start_request": True}))
        except (ValueError, TypeError, RecursionError) as error:
            self._spider.notice(f"a seed in {self.redis_key} was refused: {error}", url)
        return None
