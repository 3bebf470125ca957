"""REDIS_URL, and seeds pushed as scrapy-redis's users push them."""

import json
import subprocess

from tests.support.commands import ROOT, outcomes, pages, run, spider_command, until, webcensus
from tests.support.server import links


def test_an_idle_worker_takes_urls_and_json_until_its_budget_is_spent(web, server, tmp_path):
    web.routes |= {"http://a.example/": links("/next"), "http://a.example/next": "end", "http://b.example/": "b"}
    web.write_names()
    (tmp_path / "jobs.py").write_text(
        "class Jobs:\n    def process_request(self, request):\n        request.headers['Job'] = request.meta.get('job')"
    )
    settings = {"REDIS_URL": server.url, "MAX_IDLE_TIME_BEFORE_CLOSE": 0, "DOWNLOADER_MIDDLEWARES": '{"jobs.Jobs": 1}'}
    command = spider_command(web.census, settings=settings, max_pages=3)
    (tmp_path / "scrapy.cfg").write_text((ROOT / "scrapy.cfg").read_text())
    worker = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True)
    try:
        refused = ["{", "file:///x", "http://ann:secret@a.example/x", '{"url": "http://a.example/x", "method": "POST"}']
        server.client.lpush("census:start_urls", *refused, b"\xff\t.", "http://a.example/")
        until(lambda: len(pages(web.census)) == 2 or worker.poll() is not None)
        server.client.lpush("census:start_urls", json.dumps({"url": "http://b.example/", "meta": {"job": "7"}}))
        told = worker.communicate(timeout=60)[1]
    finally:
        worker.kill()
    assert (worker.returncode, "Traceback" in told, "secret" in told, "sesame" in told) == (0, False, False, False), (
        told
    )
    assert told.count("Warning: 1 x a seed in census:start_urls was refused") == 5
    assert pages(web.census) == set(web.asked) == set(web.routes)
    assert web.hits[-1].headers["Job"] == "7"


def test_a_pushed_seed_gets_no_leave_from_the_guard_and_the_crawl_ends_by_itself(web, server):
    server.client.sadd("mine", f"{web.origin}/")
    settings = {"REDIS_URL": server.url, "REDIS_START_URLS_KEY": "mine", "REDIS_START_URLS_AS_SET": True}
    run(spider_command(web.census, settings=settings, allow_network=None), cwd=ROOT, status=2)
    assert (outcomes(web.census), web.log) == ({f"{web.origin}/": "address_guarded"}, [])
    assert "running" not in webcensus("status", "--census", web.census).stdout
