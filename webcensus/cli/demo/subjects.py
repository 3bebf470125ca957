"""The subjects that the demo inferred, beside those that the model web was written about."""

from webcensus.cli.terminal import show
from webcensus.demo.world import World
from webcensus.store.census import Census
from webcensus.store.publish import open_published

_BUILT_IN_NAMES = {"astronomy": "science", "cooking": "food", "software": "computing"}


def show_subjects(census: Census, world: World) -> None:
    truth = {site.name: _BUILT_IN_NAMES.get(site.subject, site.subject) for site in world.sites}
    with open_published(census) as warehouse:
        found = warehouse.execute("select site, subject from sites where is_in_scope and pages > 0").fetchall()
    right, unsure = sum(truth[site] == subject for site, subject in found), sum(not subject for _, subject in found)
    show(
        f"Subjects of the {len(found)} sites read: {right} right, {len(found) - right - unsure} wrong, {unsure} unsure."
    )
