"""Draw a near-uniform sample of pages by random walks."""

from webcensus.estimate.rows import land_list
from webcensus.estimate.walks.driver import Walks
from webcensus.estimate.walks.job import WalkJob
from webcensus.estimate.walks.options import WalkOptions
from webcensus.fetch.probes import ProbeSession, for_each
from webcensus.fetch.spider import ProbeSpider


class WalkSpider(ProbeSpider):
    name = "walk"
    job_class, options_class = WalkJob, WalkOptions

    async def probe(self, session: ProbeSession, job: WalkJob) -> None:
        walks, session.planned = Walks(session, job), job.options.steps
        starts = job.starts(await walks.find_the_seeds())
        base = job.known_alive({url: size for url, size in job.base.items() if url in job.scope})
        land_list(session.run, 1, base)
        if len(base) < len(job.base):
            session.findings.append(
                f"Base set: {len(base):,} of {len(job.base):,} URLs are used. The rest are outside the scope, or are "
                "no pages that the index knows."
            )
        await for_each(range(job.options.walks), lambda number: walks.take(number, starts))
        session.findings.append(f"Steps taken: {session.done:,}. Pages fetched: {len(walks.pages):,}.")
