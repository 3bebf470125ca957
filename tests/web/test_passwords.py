import pytest

from webcensus.crawl.options import CrawlOptions
from webcensus.errors import Refused
from webcensus.lists.cells import listed_url, quoted
from webcensus.lists.columns import Columns
from webcensus.lists.seeds import read_seeds
from webcensus.web.page import read_html
from webcensus.web.typed import typed_url

IN_DOUBT = ["12345/pw", "p@ss/pw", "pa ss", "12345?pw", "12345#pw", "12345/", "123 pw", "pw/x", "p@ss.org/pw", "1\\pw"]


def holds_some_of(text):
    return any(piece in text.replace("password", "") for piece in ("123", "pw", "ss", "pa ", ":pa"))


@pytest.mark.parametrize("password", IN_DOUBT)
def test_a_password_whose_end_is_in_doubt_is_refused_without_an_echo(password):
    url = f"http://ann:{password}@a.example/"
    for seed in url, [url]:  # as `-a` and as the command give it
        with pytest.raises(Refused, match="%2F") as refusal:
            read_seeds(CrawlOptions.given({"seed": seed}).seed, [], Columns(()))
        assert not holds_some_of(str(refusal.value))
    with pytest.raises(ValueError, match="%2F"):
        listed_url(url)
    assert not holds_some_of(quoted(url))


@pytest.mark.parametrize("password", IN_DOUBT[1:3] + IN_DOUBT[6:8])
def test_an_invalid_link_is_kept_without_its_password(password):
    page = read_html(f'<a href="http://ann:{password}@[a.example/">'.encode().replace(b"p@", b"p@["), None, "http://b/")
    assert [(link.url, link.kind) for link in page.links] == [("http://[a.example/", "invalid")]


@pytest.mark.parametrize(
    ("text", "credentials"),
    [
        ("http://ann:p%2Fs%20s@a.example/", ("ann", "p/s s")),
        ("http://ann:p@ss@a.example:81/@ann?to=bob@b.example", ("ann", "p@ss")),
        ("http://a.example:8080/@ann", None),
        ("http://a.example:8080/?to=ann@b.example", None),
        ("http://a.example:8080/logo@2x.png", None),
        ("http://a.example/wiki/User:ann@b.example", None),
        ("http://localhost:8080/ann@b.example", None),
        ("http://[::1]:8080/ann@b.example", None),
    ],
)
def test_other_at_signs_are_no_doubt(text, credentials):
    assert typed_url(text).credentials == credentials
