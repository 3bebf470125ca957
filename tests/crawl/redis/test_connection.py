import pytest

from webcensus.crawl.redis.connection import check_redis, shown
from webcensus.errors import Refused


@pytest.mark.parametrize("password", ["123/ab", "123?ab", "123#ab", "123@ab", "123/a@b", "[123ab", "123?a=b"])
@pytest.mark.parametrize("url", ["redis://:{}@hub:6379/0", "redis://ann:{}@hub", "unix:///run/r?password={}"])
def test_no_part_of_a_password_is_shown(url, password):
    assert shown(url.format(password)) in {
        "redis://hub:6379/0",
        "redis://hub",
        "unix:///run/r",
        "redis://...",
        "unix://...",
    }


@pytest.mark.parametrize("password", ["123/ab", "123?ab", "123#ab"])
def test_a_password_that_would_be_read_as_a_port_is_refused(password, monkeypatch):
    monkeypatch.delattr("webcensus.crawl.redis.connection.get_redis")  # so that nothing can connect
    with pytest.raises(Refused, match="%2F"):
        check_redis(f"redis://:{password}@hub")
