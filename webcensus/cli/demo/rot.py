"""The demo's rot check: a dated list of old pages, against their web years later."""

from dateutil.relativedelta import relativedelta

from webcensus.cli.steps.spider import run_spider
from webcensus.cli.terminal import show, show_table
from webcensus.demo.decay import DEEP_LINK_HALF_LIFE, VERDICTS, DecayedWorld
from webcensus.demo.server import serving
from webcensus.errors import Failed
from webcensus.formatting import figure
from webcensus.rot.job import LIST, RotJob
from webcensus.rot.options import RotOptions
from webcensus.rot.report import half_life_words, latest_rounds
from webcensus.rot.rows import Member
from webcensus.rot.ssdeep import fingerprint
from webcensus.spiders.rot import RotSpider
from webcensus.store.census import Census
from webcensus.store.publish import open_published
from webcensus.store.rows import now

_TIMEOUT = 3


def gather_rot(census: Census, world: DecayedWorld) -> None:
    today = now()
    listed = [
        Member(old.url, today - relativedelta(years=old.age), old_ssdeep=fingerprint(" ".join(old.page.shown)))
        for old in world.old_pages.values()
    ]
    options = RotOptions(timeout=_TIMEOUT).over(census.options())
    with serving(world) as server:
        census.names_file.write_text(server.names())
        job = RotJob("rot", census, options, source=LIST, panel="an old list", listed=listed)
        if run_spider(RotSpider, job, then=None):
            raise Failed("The demo did not finish.")


def show_rot(census: Census, world: DecayedWorld) -> None:
    truth = {url: VERDICTS[old.fate] for url, old in world.old_pages.items()}
    with open_published(census) as warehouse:
        [latest] = latest_rounds(warehouse)
        found = dict(warehouse.execute("select url, verdict from rot_checks").fetchall())
    rows = [
        (f"Old URLs: {verdict}", figure(latest.total[verdict]), figure(list(truth.values()).count(verdict)))
        for verdict in ("alive", "dead", "blocked", "unknown")
    ]
    rows += [
        ("Half-life of deep links", half_life_words(row), f"{DEEP_LINK_HALF_LIFE:.1f} years")
        for row in latest.half_lives
        if row["kind"] == "deep links"
    ]
    show()
    show_table([("What is left of it?", "Census", "Truth"), *rows])
    show(f"\n{len(found.items() & truth.items())} of {len(truth)} verdicts are right.")
