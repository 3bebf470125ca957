"""Three workers on machines of their own, in a network that this test makes and then mistreats."""

import os
import socket
import subprocess
import sys
import tempfile
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import pytest

from tests.support.commands import ROOT, WEBCENSUS, captures, program, query, run, until, webcensus
from tests.support.namespaces import HUB, ip, machine, make_hub
from tests.support.redis_server import RedisServer
from webcensus.demo.server import serving
from webcensus.demo.world import World

WORLD, DELAY = World(size=30), 0.3


def crawl_through_troubles(folder):
    make_hub(10)
    listeners = [socket.create_server((f"10.77.0.{number}", 80)) for number in range(1, 11)]
    with (
        serving(WORLD, sockets=listeners) as web,
        tempfile.TemporaryDirectory() as own,
        RedisServer(Path(own), "--bind", HUB, "--port", "6379") as redis,
    ):
        for name in ("alone", "shared"):
            (folder / name).mkdir()
            (folder / name / "names.txt").write_text(web.names())
        crawl = [*WEBCENSUS, "crawl", *WORLD.seeds(), "--allow-network", "10.77.0.0/16", "--no-build"]
        run([*crawl, "--census", folder / "alone", "--delay", 0])
        web.log.clear()
        crawl += ["--census", str(folder / "shared"), "--delay", str(DELAY), "--timeout", "5"]
        workers = [subprocess.Popen([*machine(n), *crawl, "--redis", f"redis://:sesame@{HUB}"]) for n in (1, 2, 3)]
        until(lambda: len({row["run_id"] for row in captures(folder / "shared") if row["is_page"]}) == 3)
        workers[0].kill()
        ip("link set wire2 down")
        until(lambda: sum(map(redis.client.zcard, redis.client.keys("*:workers"))) == 1)
        ip("link set wire2 up")
        until(lambda: sum(map(redis.client.zcard, redis.client.keys("*:workers"))) == 2)
        redis.restart()
        before_the_restart = len(web.log)
        assert [worker.wait(240) for worker in workers] == [-9, 0, 0]
    assert len(web.log) > before_the_restart + 10
    by_host = defaultdict(list)
    for hit in web.log:
        by_host[hit.host].append(hit)
    gaps = [later.began - (hit.ended or hit.began) for hits in by_host.values() for hit, later in pairwise(hits)]
    print(f"{len(web.log)} requests, {before_the_restart} before the restart; shortest gap {min(gaps):.3f} s")
    assert min(gaps) >= DELAY


def test_a_kill_a_cut_and_a_restart_of_redis_cost_no_page_and_no_politeness(tmp_path):
    if os.geteuid():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs root, to make network namespaces")
    program("ip", "iproute2")
    closed = ["unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
    print(run([*closed, sys.executable, "-m", "tests.outside.test_namespaces", tmp_path], cwd=ROOT).stdout)
    for name in ("alone", "shared"):
        webcensus("build", "--census", tmp_path / name)
    for rows in ("select * exclude (first_seen_at, last_seen_at) from pages order by url", "from links order by all"):
        assert query(tmp_path / "shared", rows) == query(tmp_path / "alone", rows)


if __name__ == "__main__":
    crawl_through_troubles(Path(sys.argv[1]))
