"""Oversized pages, under caps on memory and CPU time. `OVERSIZED=1` or `10` adds 150 or 1,500 pages of 10 MB."""

import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from tests.support.commands import ROOT, WEBCENSUS, outcomes, query, spider_command
from tests.support.oversized import A, links_under_a_long_base, long_text, reopened_tags, write_archive
from tests.support.server import links

GB = 1e9
SCALE = int(os.environ.get("OVERSIZED", "0"))


def memory_of(process):
    """With that of its descendants."""
    with suppress(OSError):
        children = " ".join(map(Path.read_text, Path(f"/proc/{process}/task").glob("*/children"))).split()
        own = Path(f"/proc/{process}/statm").read_text()
        # Until it has loaded its own program, a new child shows its parent's memory.
        others = (child for child in children if Path(f"/proc/{child}/statm").read_text() != own)
        return int(own.split()[1]) * 4096 + sum(map(memory_of, others))
    return 0


def run_within(command, memory, seconds):
    with subprocess.Popen(["prlimit", f"--cpu={seconds}", *map(str, command)], cwd=ROOT) as process:
        peak = 0
        while process.poll() is None:
            if (peak := max(peak, memory_of(process.pid))) > memory:
                process.kill()
            time.sleep(0.05)
    print(f"{peak / GB:.2f} GB at most")
    assert process.returncode == 0, peak


def test_a_crawl_records_each_refusal_within_1_gb_and_builds(web, tmp_path):
    cases = {
        "links": (links_under_a_long_base(99_000), "link_cap"),
        "links-x10": (links_under_a_long_base(990_000), "parse_cap"),
        "tags": (reopened_tags(20_000), "parse_cap"),
        "tags-x10": (reopened_tags(200_000), "parse_cap"),
        "paragraphs": ("<p>x" * 1_200_000, "parse_cap"),
        "long": (long_text(0, 10_000_000), "ok"),
        "long-x10": (long_text(1, 100_000_000), "body_cap"),
        "title": ("<title>" + "word " * 2_000_000, "ok"),
    }
    web.routes = {f"{A}/": links(*cases)} | {f"{A}/{name}": body for name, (body, _) in cases.items()}
    web.write_names()
    run_within(spider_command(web.census, f"{A}/", max_depth=1), GB, 60)
    found = outcomes(web.census)
    assert {name: found[f"{A}/{name}"] for name in cases} == {name: outcome for name, (_, outcome) in cases.items()}
    write_archive(tmp_path / "big.warc", links=99_000, long_pages=150 * SCALE)
    run_within([*WEBCENSUS, "import", tmp_path / "big.warc", "--census", web.census], 4 * GB, 120 + 600 * SCALE)
    assert query(web.census, "select count(*) from pages where title like 'Page %'") == [(2 + 150 * SCALE,)]
    assert query(web.census, "select count(*), count(bytes) from fetches where url like '%/video/%'") == [(20, 0)]
