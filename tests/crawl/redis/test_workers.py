"""Several workers around a real Redis."""

import subprocess
import time
from collections import Counter

from tests.support.commands import ROOT, captures, crawl, pages, spider_command, until, webcensus
from tests.support.server import Answer, in_turn, links, redirect, text
from webcensus.crawl.redis.entries import dumps, loads
from webcensus.demo.documents import Pdf
from webcensus.fetch.visits import Visit

HOSTS = [f"http://{name}.example" for name in "abcdef"]
SEEDS = [host + "/0" for host in HOSTS]


def plant(web, count, hosts=HOSTS, wait=0):
    urls = {
        f"{host}/{n}": Answer(links(*range(n + 1, min(n + 4, count))), wait=wait)
        for host in hosts
        for n in range(count)
    }
    web.routes |= urls
    web.write_names()
    return set(urls)


def start(web, server, *seeds, census=None, **options):
    command = spider_command(census or web.census, *seeds, redis=server.url, **options)
    return subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True)


def start_together(web, server, seeds, folders, **options):
    """The seeds' hosts count as busy until all have joined, however slowly a loaded machine starts them."""
    clocks = [f"webcensus:host:{seed.split('/')[2]}" for seed in seeds]
    for clock in clocks:
        server.client.hset(clock, "busy_until", time.time() + 100)
    workers = [start(web, server, *seeds, census=folder, **options) for folder in folders]
    until(lambda: sum(map(server.client.zcard, server.client.keys("*:workers"))) == len(workers))
    server.client.delete(*clocks)
    return workers


def ended(*workers):
    told = [worker.communicate(timeout=120)[1] for worker in workers]
    assert "Traceback" not in "".join(told), told
    return [worker.returncode for worker in workers]


def test_workers_share_the_work_one_clock_and_one_robots_txt_and_take_seeds_while_they_run(web, server):
    planted = plant(web, 25) | plant(web, 3, ["http://late.example", "http://arrival.example"])
    web.routes["http://a.example/robots.txt"] = text("User-agent: *\nDisallow: /24")
    web.routes["http://b.example/9"] = lambda _: until(lambda: "http://late.example/0" in web.asked) or links(10)
    web.routes["http://moved.example/"] = redirect("http://arrival.example/0")
    web.write_names()
    workers = start_together(web, server, SEEDS, [web.census] * 2, delay=0.3)
    until(lambda: len(web.asked) > 10)
    assert "running" in webcensus("status", "--census", web.census).stdout
    assert "in use by `webcensus crawl --redis`" in webcensus("build", "--census", web.census, status=2).stderr
    for other in ({"delay": 0}, {"delay": 0.3, "max_pages": 5}):
        assert "Give the same" in start(web, server, *SEEDS, **other).communicate()[1]
    assert "Give the same" in start(web, server, "http://ann:secret@a.example/", delay=0.3).communicate()[1]
    workers.append(start(web, server, "http://late.example/0", "http://moved.example/", delay=0.3))
    assert ended(*workers) == [0, 0, 0]
    assert pages(web.census) == planted - {"http://a.example/24"}
    assert max(Counter(hit.url for hit in web.log).values()) == 1
    checks = [row["url"] for row in captures(web.census, "probes") if row["kind"] == "soft_404_check"]
    assert sorted(url.split("/")[2] for url in checks) == sorted({url.split("/")[2] for url in planted})
    assert len({row["run_id"] for row in captures(web.census) if row["is_page"]}) >= 2
    assert min(gap for host in HOSTS for gap in web.gaps(host[7:])) >= 0.3
    landed = b"".join(path.read_bytes() for path in web.census.rglob("*") if path.is_file())
    assert b"sesame" not in landed
    assert "finished" in webcensus("status", "--census", web.census).stdout


def test_one_address_has_four_requests_at_once_from_all_workers_together(web, server):
    hosts = [f"http://h{number}.example" for number in range(16)]
    plant(web, 4, hosts, wait=0.3)
    assert ended(*start_together(web, server, [host + "/0" for host in hosts], [web.census] * 2)) == [0, 0]
    assert max(sum(other.began <= hit.began < other.ended for other in web.log) for hit in web.log) == 4


def test_budgets_hold_across_workers_and_the_same_command_goes_on(web, server):
    plant(web, 30, wait=0.15)
    command = ["crawl", *SEEDS, "--census", web.census, "--redis", server.url, "--workers", 2, "--no-build"]
    command += ["--delay", 0, "--allow-network", "127.0.0.0/8", "--max-pages-per-site", 20]
    assert "and 100 so far in all" in webcensus(*command, "--max-pages", 100).stderr
    assert len(pages(web.census)) == 100
    assert "stopped at its budget" in webcensus("status", "--census", web.census).stdout
    webcensus(*command)
    assert set(Counter(url.split("/")[2] for url in pages(web.census)).values()) == {20}
    assert len(web.asked) == 120


def test_a_killed_workers_leases_return_and_an_emptied_redis_is_filled_again(web, server):
    planted = plant(web, 30)
    doomed, survivor = start_together(web, server, SEEDS, [web.census] * 2, delay=0.2, timeout=3)
    until(lambda: len({row["run_id"] for row in captures(web.census) if row["is_page"]}) == 2)
    doomed.kill()
    until(lambda: all(host + "/25" in web.asked for host in HOSTS))
    server.client.flushall()
    assert ended(doomed, survivor) == [-9, 0]
    assert pages(web.census) == planted
    assert min(gap for host in HOSTS for gap in web.gaps(host[7:])) >= 0.2


def test_workers_with_folders_of_their_own_cooperate_and_another_census_keeps_apart(web, server, tmp_path):
    planted, other = plant(web, 20), plant(web, 5, ["http://other.example"])
    folders = [tmp_path / name for name in ("one", "two", "other")]
    for folder in folders:
        folder.mkdir()
        (folder / "names.txt").write_bytes((web.census / "names.txt").read_bytes())
    workers = start_together(web, server, SEEDS, folders[:2], delay=0.3)
    assert ended(*workers, start(web, server, "http://other.example/0", census=folders[2], delay=0.3)) == [0, 0, 0]
    assert pages(folders[0])
    assert (pages(folders[0]) ^ pages(folders[1]), pages(folders[2])) == (planted, other)
    webcensus("import", *folders[:2], "--census", tmp_path / "merged", "--no-build")
    assert pages(tmp_path / "merged") == planted


def test_if_redis_stays_away_the_worker_lands_what_it_holds_and_fails(web, server):
    planted = plant(web, 20)
    worker = start(web, server, *SEEDS, delay=0.2)
    until(lambda: len(web.asked) > 10)
    server.process.kill()
    told = worker.communicate(timeout=60)[1]
    assert (worker.returncode, "away too long" in told, "sesame" in told) == (1, True, False)
    assert pages(web.census) == set(web.asked) != planted
    crawl(web)  # a lone crawl takes over from the same folder
    assert sorted(web.asked) == sorted(planted)


def test_the_urls_of_a_dead_host_are_leased_in_batches_too(web, server):
    dead = [f"http://gone.a.example/{number}" for number in range(2000)]
    web.routes[SEEDS[0]] = links(*dead)
    web.write_names()
    assert ended(start(web, server, SEEDS[0])) == [0]
    assert set(dead) <= {row["url"] for row in captures(web.census)}
    assert server.client.info("commandstats")["cmdstat_lpop"]["calls"] < len(dead) / 10


def test_wrong_redis_options_get_a_clear_message(tmp_path):
    for arguments, status, message in (
        (["--workers", 2], 2, "Give --redis URL"),
        (["--redis", "localhost:6379"], 2, "--redis takes a URL"),
        (["--redis", f"unix://:sesame@{tmp_path}/none"], 1, f"Cannot reach Redis at unix://{tmp_path}/none"),
    ):
        assert message in webcensus("crawl", "http://127.0.0.1:1/", *arguments, cwd=tmp_path, status=status).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_cut_holds_for_every_worker(web, server, tmp_path):
    def month(hit):
        number = int(hit.url.rpartition("/")[2])
        return f"Month {number}" + links(number + 1, *(f"/day/{number}/{day}" for day in range(5)))

    web.routes = {"http://a.example/month/*": month, "http://a.example/day/*": "Nothing is on."}
    web.write_names()
    (tmp_path / "other").mkdir()
    (tmp_path / "other/names.txt").write_bytes((web.census / "names.txt").read_bytes())
    folders = [web.census, tmp_path / "other"]
    workers = start_together(web, server, ["http://a.example/month/0"], folders)
    told = [worker.communicate(timeout=120)[1] for worker in workers]
    assert ["--follow 'a.example/month/*'" in each for each in told] == [True, True]
    assert len(web.asked) < 500  # each worker is patient at first
    assert [worker.returncode for worker in workers] == [0, 0]


def test_a_worker_asks_again_for_what_a_wall_hid(web, server):
    planted = plant(web, 3, HOSTS[:1])
    web.routes[HOSTS[0] + "/1"] = in_turn(Answer("", 202, {"x-amzn-waf-action": "challenge"}), "page")
    assert ended(start(web, server, SEEDS[0])) == [0]
    assert pages(web.census) == planted


def test_workers_follow_the_links_in_documents(web, server):
    web.routes = {"http://a.example/": links("/a.pdf"), "http://a.example/behind": "found"}
    web.routes["http://a.example/a.pdf"] = Answer(Pdf(("words",), links=("/behind",)).body, media_type=None)
    revisit = Visit("http://a.example/a.pdf", validators=('"1"', None), was_document=True)
    assert loads(dumps(revisit)) == revisit
    crawl(web, "http://a.example/", redis=server.url)
    assert pages(web.census) == {"http://a.example/", "http://a.example/behind"}


def test_workers_ask_once_for_the_resources_of_every_page_that_the_budget_allowed(web, server):
    shared = "<link rel=stylesheet href=http://cdn.example/a.css>"
    web.routes = {
        f"{host}/{n}": f"{shared}<img src={n}.png><img src=//cdn.example/{host[7]}{n}.png>{links(n + 1)}"
        for host in HOSTS[:3]
        for n in range(9)
    }
    web.routes["http://cdn.example/a.css"] = Answer("p { background: url(b.png) }", media_type="text/css")
    web.write_names()
    assert ended(*start_together(web, server, SEEDS[:3], [web.census] * 2, delay=0.05, max_pages=9, assets=True)) == [
        0,
        0,
    ]
    read = pages(web.census)
    own = [each for url in read for each in (url, f"{url}.png", f"http://cdn.example/{url[7]}{url[-1]}.png")]
    assert len(read) == 9
    assert sorted(web.asked) == sorted([*own, "http://cdn.example/a.css", "http://cdn.example/b.png"])
    assert min(web.gaps("cdn.example")) >= 0.05
