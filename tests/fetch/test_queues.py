import asyncio

from hypothesis import given
from hypothesis import strategies as st

from webcensus.crawl.fingerprints import Fingerprints
from webcensus.fetch.budget import Budget
from webcensus.fetch.disk_queue import DiskQueue
from webcensus.fetch.dispatcher import Dispatcher
from webcensus.fetch.dns import Resolver
from webcensus.fetch.hosts import Priority
from webcensus.fetch.visits import Visit
from webcensus.store.rows import Kind

# Two buckets, so that fingerprints meet. Like real hashes, they have no long runs of zero bytes.
HASHES = st.builds(lambda name, bucket: hash((name, 1)) & ~0xFFFF | bucket, st.integers(0, 20), st.sampled_from([1, 2]))


@given(st.lists(st.tuples(st.booleans(), HASHES)))
def test_marks_behave_as_a_set(steps):
    fingerprints, expected = Fingerprints(), set()
    for is_added, fingerprint in steps:
        assert (fingerprint in fingerprints) == (fingerprint in expected)
        if is_added:
            assert fingerprints.add(fingerprint) == (fingerprint not in expected)
            expected.add(fingerprint)
        else:
            fingerprints.discard(fingerprint)
            expected.discard(fingerprint)
        assert len(fingerprints) == len(expected)


def test_the_backlog_gives_each_host_its_visits_by_lane_then_depth_then_arrival(tmp_path):
    disk_queue, many = DiskQueue(tmp_path), [f"http://a/{number}" for number in range(40)]
    sitemap, deep = Visit("http://a/map", Kind.SITEMAP), Visit("http://a/deep", depth=10, hops=2)
    older, newer = Visit("http://a/z", depth=9, validators=('"1"', None)), Visit("http://a/y", depth=1)
    disk_queue.add("a", sitemap, [sitemap.url], Priority.LATE)
    disk_queue.add("a", deep, [deep.url], Priority.LINKED)
    disk_queue.add("b", Visit("http://b/"), ["http://b/"], Priority.REVISIT)
    disk_queue.add("a", Visit(many[0], depth=2), many, Priority.LINKED)
    for visit in (older, newer):
        disk_queue.add("a", visit, [visit.url], Priority.REVISIT)
    expected = [older, newer, *(Visit(url, depth=2) for url in many), deep, sitemap]
    assert [disk_queue.pop("a") for _ in expected] == expected
    assert disk_queue.pop("b") == Visit("http://b/")
    assert not list(tmp_path.iterdir())
    disk_queue.close()


def test_look_ups_end_without_further_turns_as_they_must_for_a_worker_that_is_cut_off(tmp_path):
    (tmp_path / "names.txt").touch()

    async def hosts_looked_up():
        dispatcher = Dispatcher(0, Budget(None, 1), Resolver(tmp_path / "names.txt"), DiskQueue(tmp_path))
        for number in range(1000):
            dispatcher.add(Visit(f"http://{number}.example/"), Priority.URGENT)
        assert dispatcher.take() is None
        for _ in range(100):
            await asyncio.sleep(0)
        assert not dispatcher.is_busy
        return sum(host.lookup is not None for host in dispatcher.hosts.values())

    assert asyncio.run(hosts_looked_up()) == 1000
