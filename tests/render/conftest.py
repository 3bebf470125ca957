import pytest

from tests.support.commands import program


@pytest.fixture(scope="session", autouse=True)
def _chromium():
    program("chromium", "chromium")
