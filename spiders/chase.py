"""Let a question steer the crawler."""

import asyncio

from webcensus.fetch.probes import ProbeSession
from webcensus.fetch.spider import ProbeSpider
from webcensus.search.live.best_first import BestFirstSearch
from webcensus.search.live.job import LiveSearchJob
from webcensus.search.options import LiveOptions
from webcensus.web.outcomes import Outcome

_ENDINGS = {
    "limit": "That is enough for --limit.",
    "max_pages": "It stopped at --max-pages.",
    "seconds": "It stopped at --seconds.",
    "links": "No unexplored link is left.",
}


class ChaseSpider(ProbeSpider):
    name = "chase"
    job_class, options_class = LiveSearchJob, LiveOptions

    async def probe(self, session: ProbeSession, job: LiveSearchJob) -> None:
        chase, session.planned = BestFirstSearch(session, job), job.options.max_pages
        ending = await chase.run()
        session.budget.close()
        if session.dispatcher.is_busy:  # a slow answer must not outlast the search
            self._stopping = asyncio.create_task(self.crawler.stop_async())
        # A few dead links of the census are a finding. Seeds that all fail are a failure.
        session.is_offline = (
            ending == "links" and bool(job.new_seeds) and not (session.has_heard_a_server or job.has_news)
        )
        session.findings.append(f"Pages fetched: {chase.pages:,}. Good new results: {chase.good:,}. {_ENDINGS[ending]}")
        for outcome, count in session.outcomes.most_common():
            if outcome not in (Outcome.OK, Outcome.REDIRECT):
                session.findings.append(
                    f"  {count:,} x {outcome.replace('_', ' ')}, such as {session.examples[outcome]}"
                )
        if chase.hosts_left_alone and ending != "limit":
            advice = "" if job.options.contact else " Following them needs --contact URL_OR_EMAIL."
            session.findings.append(f"Hosts that links led to, out of scope: {len(chase.hosts_left_alone):,}.{advice}")
