"""`scrapy crawl`, with the messages and exit statuses of `webcensus crawl`."""

from argparse import Namespace

from scrapy.commands import crawl

from webcensus.cli.steps.finishing import finish
from webcensus.cli.steps.spider import run_session
from webcensus.cli.terminal import plain_errors
from webcensus.fetch.spider import CapturingSpider


class Command(crawl.Command):
    def process_options(self, args: list[str], opts: Namespace) -> None:
        self._arguments = [each.partition("=") for each in opts.spargs]  # Scrapy keeps only the last of each name
        super().process_options(args, opts)

    def run(self, args: list[str], opts: Namespace) -> None:
        process = self.crawler_process
        assert process
        spider = (
            process.spider_loader.load(args[0]) if len(args) == 1 and args[0] in process.spider_loader.list() else None
        )
        if spider is None or not issubclass(spider, CapturingSpider):
            super().run(args, opts)
            return
        own, settings = spider.take_own(opts.spargs), process.settings.copy()
        for name in opts.spargs:
            texts = [text for each, _, text in self._arguments if each == name]
            opts.spargs[name] = spider.options_class.joined(name, texts)
        spider.update_settings(settings)
        with plain_errors(), spider.opened(spider.job_from(**opts.spargs), settings) as session:
            self.exitcode = run_session(process, spider, session, **own)
            finish(session.job.census, no_build=True)
