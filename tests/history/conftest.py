import pytest

from tests.support.decades import build_decades


@pytest.fixture(scope="session")
def decades(once):
    return once(build_decades, "decades")
