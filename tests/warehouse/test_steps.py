from dataclasses import replace

from webcensus.store.build import Work
from webcensus.store.census import ENVIRONMENT_VARIABLE, Census
from webcensus.store.options import Options
from webcensus.store.plan import Step
from webcensus.warehouse.steps import run_steps

GREEDY = """
import duckdb
dbtObj = lambda read: None
def model(dbt, session):
    if session.execute("select current_setting('threads')").fetchall() != [(1,)]:
        raise duckdb.OutOfMemoryException("two threads need too much")
    return session.sql("select 1 as one")
"""


def step(name, kind, code):
    return Step(name, name, kind, code, [], f'"census"."main"."{name}"', {}, False, True, False, "", {})


def test_a_model_that_runs_out_of_memory_gets_a_try_on_one_thread_and_the_next_has_all(tmp_path, monkeypatch):
    (census := Census(tmp_path)).save(Options())
    census.cache.mkdir(exist_ok=True)
    monkeypatch.setenv(ENVIRONMENT_VARIABLE, str(tmp_path))
    monkeypatch.setenv("WEBCENSUS_THREADS", "2")
    steps = [
        step("greedy", "python", GREEDY),
        step("after", "test", "from greedy where current_setting('threads') != 2"),
    ]
    assert run_steps(steps, Work(census.cache / "warehouse")) == []


def test_a_table_that_comes_out_as_it_was_leaves_those_after_it_alone(tmp_path, monkeypatch, capsys):
    (census := Census(tmp_path)).save(Options())
    census.cache.mkdir(exist_ok=True)
    monkeypatch.setenv(ENVIRONMENT_VARIABLE, str(tmp_path))

    def steps_run(code):
        steps = [step("first", "table", code), replace(step("second", "table", "from first"), needs=["first"])]
        assert run_steps(steps, Work(census.cache / "warehouse")) == []
        return [line.split()[-1] for line in capsys.readouterr().err.splitlines()]

    assert steps_run("select 2 as n") == ["first", "second"]
    assert steps_run("select 2 as n") == []
    assert steps_run("select 1 + 1 as n") == ["first"]
    assert steps_run("select 3 as n") == ["first", "second"]
    assert steps_run("select 3 as renamed") == ["first", "second"]
    assert steps_run("select 3 as renamed union all select 3") == ["first", "second"]
