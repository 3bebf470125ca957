"""Draw a near-uniform sample of pages by random walks."""

from typing import Any

from webcensus.crawl.errands import for_each
from webcensus.crawl.job import Job
from webcensus.crawl.spider import ErrandSpider
from webcensus.crawl.walk_job import WalkJob
from webcensus.crawl.walks import Walks
from webcensus.spiders.walk_arguments import walking_job
from webcensus.store.sample_rows import land_list


class WalkSpider(ErrandSpider):
    name = "walk"

    @classmethod
    def job_from(cls, **arguments: Any) -> Job:
        return walking_job(**arguments)

    async def errand(self) -> None:
        session, job = self.session, self.session.job
        assert isinstance(job, WalkJob)
        walks, session.planned = Walks(session, job), job.steps
        starts = job.starts(await walks.find_the_seeds())
        base = job.known_alive({url: size for url, size in job.base.items() if url in job.scope})
        land_list(session.run, 1, base)
        if len(base) < len(job.base):
            session.findings.append(
                f"Base set: {len(base):,} of {len(job.base):,} URLs are used. The rest are outside the scope, or are "
                "no pages that the index knows."
            )
        await for_each(range(job.walks), lambda number: walks.take(number, starts))
        session.findings.append(f"Steps taken: {session.done:,}. Pages fetched: {len(walks.pages):,}.")
