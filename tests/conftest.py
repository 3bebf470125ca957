import os
import signal
import sys
from contextlib import ExitStack

import pytest
from filelock import FileLock
from hypothesis import settings

from tests.support.censuses import build_cases, build_empty, build_model_web, build_unfinished
from tests.support.forking import fork_servers
from tests.support.server import serving_routes

pytest_plugins = ["tests.support.browser"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=300)
settings.load_profile("seeded")

for name in [name for name in os.environ if name.lower().endswith("_proxy") or name == "WEBCENSUS_CENSUS"]:
    del os.environ[name]
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as `webcensus` does, for the hundreds of `scrapy crawl` runs
# A background job ignores Ctrl-C, and so would every command that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--no-fork", action="store_true", help="Start a new interpreter for every command.")


def pytest_configure(config):
    if sys.platform == "linux" and not config.option.no_fork and not hasattr(config, "workerinput"):
        servers = ExitStack()
        servers.enter_context(fork_servers())
        config.add_cleanup(servers.close)


def pytest_collection_modifyitems(items):
    """Folders with builds go first and pure functions last, so that no core is left to finish alone."""
    first, last = ("warehouse", "rot", "redis", "search", "archives", "estimate"), ("lists", "walks", "web")
    items.sort(key=lambda item: (item.path.parent.name in last) - (item.path.parent.name in first))


@pytest.fixture
def web(tmp_path):
    """A server on loopback for any host name, and a census folder that knows only its names."""
    with serving_routes(tmp_path / "census") as server:
        yield server


@pytest.fixture(scope="session")
def once(tmp_path_factory, worker_id):
    """Builds are slow, so each is made once and shared by all workers."""
    root = tmp_path_factory.getbasetemp() if worker_id == "master" else tmp_path_factory.getbasetemp().parent

    def folder_made_by(make, name):
        with FileLock(root / f"{name}.lock"):
            if not (root / f"{name}.done").exists():
                make(root / name)
                (root / f"{name}.done").touch()
        return root / name

    return folder_made_by


@pytest.fixture(scope="session")
def model_census(once):
    """Two rounds on the model web."""
    return once(build_model_web, "model")


@pytest.fixture(scope="session")
def cases_census(once):
    """Two rounds on a small web of awkward cases, in a folder with an awkward name."""
    return once(build_cases, "it's [a] {{census}} é")


@pytest.fixture(scope="session")
def unfinished_census(once):
    """One site with hostile titles and labels, whose crawl stopped early."""
    return once(build_unfinished, "unfinished")


@pytest.fixture(scope="session")
def empty_census(once):
    return once(build_empty, "empty") / "census"
