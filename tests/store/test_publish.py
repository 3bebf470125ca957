import time
from contextlib import suppress

import duckdb
import pytest

from webcensus.errors import Failed
from webcensus.store.build import Build, Work
from webcensus.store.census import Census
from webcensus.store.publish import copying


def build_with(folder, query):
    with duckdb.connect(str(folder / "census.duckdb")) as connection:
        connection.execute(f"create view own as {query}")
    return Build(folder, Work(folder), {})


def test_a_copy_that_fails_says_so(tmp_path):
    build = build_with(tmp_path, "select error('no room') as n from range(3)")
    with pytest.raises(Failed, match=r"could not be published.*no room"), copying(Census(tmp_path), build) as copy:
        copy()


def test_ctrl_c_does_not_wait_for_the_copy(tmp_path):
    build = build_with(tmp_path, "select max(hash(range)) as n from range(20_000_000_000)")
    with suppress(KeyboardInterrupt), copying(Census(tmp_path), build):
        time.sleep(0.5)
        raise KeyboardInterrupt
    with duckdb.connect(str(tmp_path / "published.duckdb")) as copied:
        assert copied.execute("show tables").fetchall() == []
