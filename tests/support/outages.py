"""A Scrapy extension that stands in for the system's resolver, and denies every name while a file `lying` exists."""

from pathlib import Path

from webcensus.fetch import dns
from webcensus.web.outcomes import Outcome

LYING_RESOLVER = {"EXTENSIONS": '{"tests.support.outages.LyingResolver": 0}'}


class LyingResolver:
    @classmethod
    def from_crawler(cls, crawler):
        session = crawler.spider.session
        table, session.resolver._table = session.resolver._table, None
        flag = Path(session.job.census.names_file).with_name("lying")

        def ask(host):
            if flag.exists() or host not in table:
                return dns.Lookup(failure=Outcome.NO_SUCH_HOST)
            return dns.Lookup(table[host][0], port=table[host][1], expires_at=dns.time.monotonic() + 0.3)

        dns._ask_the_system = ask
        return cls()
