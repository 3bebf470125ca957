"""A made-up warehouse to search, and its index.

A page has 20 links and about 100 words, drawn by Zipf's law from 100,000.
"""

import resource
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tests.support.indexes import TABLES
from webcensus.search.indexing import indexed
from webcensus.store.census import Census
from webcensus.store.options import Options

_VOCABULARY, _BATCH = 100_000, 50_000
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_URL = "'http://www.site-' || ({0}) // 100 || '.example/section/page-' || ({0}) || '.html'"
_ONE_ROUND = """
    insert into periods (period, period_number) values ('round 1', 1);
    insert into stored_versions by name select rowid as version_id, url, true as is_current from pages;
    insert into fetches (version_id, period, fetched_at) select rowid, 'round 1', last_seen_at from pages;
    insert into pages_by_period select rowid, 'round 1', true, true from pages;
"""


def word(rank: int) -> str:
    return (word(rank // len(_SYLLABLES)) if rank >= len(_SYLLABLES) else "") + _SYLLABLES[rank % len(_SYLLABLES)]


def write_warehouse(census: Census, pages: int) -> None:
    random, words = np.random.default_rng(1), pa.array(map(word, range(_VOCABULARY)))

    def texts(lengths: np.ndarray) -> pa.Array:
        drawn = words.take((_VOCABULARY ** random.random(lengths.sum())).astype(np.int32) - 1)
        return pc.binary_join(pa.ListArray.from_arrays(np.r_[0, lengths.cumsum()].astype(np.int32), drawn), " ")

    census.path.mkdir(exist_ok=True)
    census.save(Options())
    with duckdb.connect(str(census.database)) as warehouse:
        warehouse.execute("set enable_progress_bar = false;" + TABLES)
        for first in range(0, pages, _BATCH):
            numbers = np.arange(first, min(first + _BATCH, pages))
            lengths = random.lognormal(4.2, 0.9, len(numbers)).astype(int) + 1
            batch = {"n": numbers, "words": lengths, "text": texts(lengths), "title": texts(np.full(len(numbers), 4))}
            warehouse.register("batch", pa.table(batch))
            warehouse.execute(
                f"insert into pages by name select {_URL.format('n')} as url, "
                "'site-' || n // 100 || '.example' as site, title, text, words from batch"
            )
            sources = numbers.repeat(20)
            targets = (pages * random.random(len(sources)) ** 3).astype(int)
            warehouse.register("batch", pa.table({"a": sources, "b": targets, "c": texts(np.full(len(sources), 2))}))
            warehouse.execute(f"insert into links select {_URL.format('a')}, {_URL.format('b')}, c from batch")
        warehouse.execute("insert into urls select url, url from pages")
        warehouse.execute(_ONE_ROUND)


def index_apart(census: Census) -> tuple[float, float]:
    """CPU seconds, and peak megabytes less the mapped files, which the system takes back when it needs to."""
    before, peak = resource.getrusage(resource.RUSAGE_CHILDREN), 0
    with subprocess.Popen([sys.executable, "-m", "benchmarks.made_up_pages", census.path]) as process:
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = max(peak, int((status.partition("RssAnon:")[2] or "0").split()[0]))
            time.sleep(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2]), peak * 1024 / 1e6


if __name__ == "__main__":
    with indexed(given := Census(sys.argv[1]), given.database):
        pass
