"""Make the census that stands for a format version: every table of raw/, and the model web's truth beside it.

Run it once, when the format is new: python -m tests.support.stored_census
"""

import json
import tarfile
import tempfile
from dataclasses import replace
from pathlib import Path

from tests.support.archives import page
from tests.support.commands import ROOT, webcensus
from tests.support.server import Answer, serving_routes
from webcensus.demo.decay import VERDICTS, DecayedWorld
from webcensus.demo.server import serving
from webcensus.demo.survey import survey
from webcensus.demo.truth import statistics
from webcensus.demo.world import World
from webcensus.store.census import FORMAT, Census

STORED = ROOT / "tests/stored"
WORLD = World(seed=1, size=12, has_habits=True)
LOST, FOUND_LIVE = "http://lost.example/page", "http://tides.example/"
MEMENTO = f"http://archive.example/2009/{LOST}"


def gather(folder):
    census = Census(folder / "census")
    webcensus("demo", "--sites", WORLD.size, "--random-seed", WORLD.seed, "--census", census.path)
    census.demo_mark.unlink()
    # An old capture of a page that the crawl has seen since, so that the latest state stays the model web's.
    (folder / "old.warc").write_bytes(page(WORLD.seeds()[0], "<title>As it was</title>", "2010-06-01T12:00:00Z"))
    (folder / "old.csv").write_text(f"url,date\n{LOST},2009-01-01\n")
    timemap = f'<{MEMENTO}>; rel="memento"; datetime="Thu, 01 Jan 2009 00:00:00 GMT"'
    webcensus("import", "old.warc", "--no-build", cwd=folder)
    with serving_routes(census.path) as web:
        web.routes = {
            "http://lost.example/": "<title>Still here</title>",
            "http://archive.example/timemap/*": Answer(timemap, media_type="application/link-format"),
            FOUND_LIVE: "<title>Tide tables</title><p>Tide tables for the coast",
        }
        web.write_names()
        webcensus("rot", "old.csv", "--memento", "http://archive.example/timemap/", "--no-build", cwd=folder)
        webcensus("search", "tide tables", "--live", "--seed", FOUND_LIVE, "--no-build", cwd=folder)
    census.sites_file.write_text("prefix,site,owner\n{0},{0},Archives\n".format(WORLD.sites[0].name))
    census.names_file.write_text("")  # so that no command on it ever asks DNS
    return census


def figures_of(world):
    with serving(world) as server:
        return statistics(survey(replace(world, age=1), survey(world)), server.address_of)


def truth():
    decayed = DecayedWorld(WORLD.seed, WORLD.size, prefix="old-")
    verdicts = {url: VERDICTS[old.fate] for url, old in decayed.old_pages.items()}
    return {"statistics": figures_of(WORLD), "verdicts": verdicts | {LOST: "dead"}}


def anonymous(entry):
    return entry.replace(uid=0, gid=0, uname="", gname="", deep=False)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        made = gather(Path(name))
        (Path(name) / "truth.json").write_text(json.dumps(truth(), indent=1))
        with tarfile.open(STORED / f"format-{FORMAT}.tar.xz", "x:xz") as packed:
            for path in (made.manifest, made.sites_file, made.names_file, *made.all_parts(), Path(name) / "truth.json"):
                packed.add(path, path.resolve().relative_to(Path(name).resolve()), filter=anonymous)
