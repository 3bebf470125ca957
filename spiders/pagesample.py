"""Read a random sample of the census's pages in a browser, with all their resources."""

from contextlib import aclosing, closing

from webcensus.estimate.pages.job import DrawnPage, PageSampleJob
from webcensus.estimate.pages.options import PageSampleOptions
from webcensus.fetch.probes import ProbeSession, for_each
from webcensus.fetch.spider import ProbeSpider
from webcensus.formatting import counted
from webcensus.pipelines.read import ReadPipeline

_AT_ONCE = 16  # pages that are being fetched, or wait for a browser


class PageSampleSpider(ProbeSpider):
    name = "pagesample"
    job_class, options_class = PageSampleJob, PageSampleOptions

    async def probe(self, session: ProbeSession, job: PageSampleJob) -> None:
        # These need Playwright, and Scrapy loads every spider.
        from webcensus.estimate.pages.measuring import PageMeasurer
        from webcensus.render.loader import Loader
        from webcensus.render.renderer import Renderer

        async def measure(page: DrawnPage) -> None:
            row = await measurer.measure(page)
            session.run.note("sampled_pages", row, row.weight)
            session.done += 1

        async def check(url: str) -> None:
            await session.fetch(url)
            session.done += 1

        session.planned = len(job.drawn)
        session.advice = "The next build estimates from the pages that were done."
        reader = ReadPipeline(self)
        try:
            async with aclosing(Renderer(self.settings)) as renderer:
                with closing(Loader(session)) as loader:
                    measurer = PageMeasurer(session, renderer, loader, reader)
                    await for_each(job.drawn, measure, _AT_ONCE)
        finally:
            reader.close_spider()
        leads = job.unknown(list(measurer.leads))[: job.options.size]
        session.planned += len(leads)
        await for_each(leads, check)
        session.is_offline = not session.has_heard_a_server
        session.findings.append(f"Drew {len(job.drawn):,} of {counted(job.frame, 'page')}.")
