"""Checks against public data and real sites that are kept outside the repository."""

import os
from pathlib import Path

import pytest

from tests.support.forking.client import VARIABLE

SHARED = Path(__file__).resolve().parents[3] / "shared"


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the public test data in ../shared")
    return SHARED


@pytest.fixture(scope="module", autouse=True)
def _real_interpreters():
    """These checks measure commands, and put them in namespaces."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(VARIABLE, raising=False)
        yield


@pytest.fixture(scope="session")
def testweb(shared):
    if os.geteuid():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs root, to make a network namespace")
    return shared / "testweb"
