"""Step 2: the session queues what follows and frees the host. The row lands in `raw/` within a few seconds."""

import asyncio
from typing import Any

from webcensus.store.rows import Capture

_EVERY_SECONDS = 2


class LandPipeline:
    def __init__(self, spider: Any) -> None:
        self._spider = spider

    def open_spider(self) -> None:
        self._timer = asyncio.create_task(self._land_regularly())

    def process_item(self, capture: Capture) -> Capture:
        self._spider.session.conclude(capture)
        self._spider.session.land(capture)
        return capture

    def close_spider(self) -> None:
        self._timer.cancel()

    async def _land_regularly(self) -> None:
        while True:
            with self._spider.stopping_on_errors():
                self._spider.session.flush()
                self._spider.session.write_heartbeat()
            await asyncio.sleep(_EVERY_SECONDS)
