import tempfile
from pathlib import Path

import pytest

from tests.support.redis_server import RedisServer


@pytest.fixture
def server():
    with tempfile.TemporaryDirectory() as folder, RedisServer(Path(folder)) as running:  # a socket's path is short
        yield running
