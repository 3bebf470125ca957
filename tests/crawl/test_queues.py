import asyncio

from hypothesis import given
from hypothesis import strategies as st

from webcensus.crawl.backlog import Backlog
from webcensus.crawl.budget import Budget
from webcensus.crawl.dispatcher import Dispatcher
from webcensus.crawl.hosts import Lane
from webcensus.crawl.marks import Marks
from webcensus.crawl.names import Names
from webcensus.crawl.visits import Visit
from webcensus.store.rows import Kind

# Two buckets, so that marks meet. Like real hashes, they have no long runs of zero bytes.
HASHES = st.builds(lambda name, bucket: hash((name, 1)) & ~0xFFFF | bucket, st.integers(0, 20), st.sampled_from([1, 2]))


@given(st.lists(st.tuples(st.booleans(), HASHES)))
def test_marks_behave_as_a_set(steps):
    marks, expected = Marks(), set()
    for is_added, mark in steps:
        assert (mark in marks) == (mark in expected)
        if is_added:
            assert marks.add(mark) == (mark not in expected)
            expected.add(mark)
        else:
            marks.discard(mark)
            expected.discard(mark)
        assert len(marks) == len(expected)


def test_the_backlog_gives_each_host_its_visits_by_lane_then_depth_then_arrival(tmp_path):
    backlog, many = Backlog(tmp_path), [f"http://a/{number}" for number in range(40)]
    sitemap, deep = Visit("http://a/map", Kind.SITEMAP), Visit("http://a/deep", depth=10, hops=2)
    older, newer = Visit("http://a/z", depth=9, validators=('"1"', None)), Visit("http://a/y", depth=1)
    backlog.add("a", sitemap, [sitemap.url], Lane.LATE)
    backlog.add("a", deep, [deep.url], Lane.LINKED)
    backlog.add("b", Visit("http://b/"), ["http://b/"], Lane.REVISIT)
    backlog.add("a", Visit(many[0], depth=2), many, Lane.LINKED)
    for visit in (older, newer):
        backlog.add("a", visit, [visit.url], Lane.REVISIT)
    expected = [older, newer, *(Visit(url, depth=2) for url in many), deep, sitemap]
    assert [backlog.pop("a") for _ in expected] == expected
    assert backlog.pop("b") == Visit("http://b/")
    assert not list(tmp_path.iterdir())
    backlog.close()


def test_look_ups_end_without_further_turns_as_they_must_for_a_worker_that_is_cut_off(tmp_path):
    (tmp_path / "names.txt").touch()

    async def hosts_looked_up():
        dispatcher = Dispatcher(0, Budget(None, 1), Names(tmp_path / "names.txt"), Backlog(tmp_path))
        for number in range(1000):
            dispatcher.add(Visit(f"http://{number}.example/"), Lane.URGENT)
        assert dispatcher.take() is None
        for _ in range(100):
            await asyncio.sleep(0)
        assert not dispatcher.is_busy
        return sum(host.lookup is not None for host in dispatcher.hosts.values())

    assert asyncio.run(hosts_looked_up()) == 1000
