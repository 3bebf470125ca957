import json

from webcensus.store.census import Census
from webcensus.store.heartbeats import end_heartbeat, fresh_heartbeats, write_heartbeat


def test_a_run_lives_while_it_holds_its_lock_however_long_it_is_silent(tmp_path):
    (census := Census(tmp_path)).cache.mkdir()
    write_heartbeat(census, "run", {})
    [path] = census.cache.glob("*.json")
    fresh = path.read_text()
    path.write_text(json.dumps(json.loads(fresh) | {"at": 0}))
    assert [each["run_id"] for each in fresh_heartbeats(census)] == ["run"]
    end_heartbeat(census, "run")
    path.write_text(fresh)  # as a kill leaves them
    path.with_suffix(".lock").touch()
    assert fresh_heartbeats(census) == []
