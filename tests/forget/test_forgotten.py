import pytest

from webcensus.store.forgotten import Forgotten


@pytest.mark.parametrize(
    ("pattern", "covered", "spared"),
    [
        ("a.example", "https://www.news.a.example:8080/x", "http://nota.example/"),
        ("a.example/", "http://www.a.example/x", "http://news.a.example/"),
        ("a.example/jo", "http://a.example/jo/cv?x=1", "http://a.example/john"),
        ("a.example/caf%C3%A9", "http://a.example/caf%c3%a9/", "http://a.example/cafe"),
        ("a.example/100%25", "http://a.example/100%25", "http://a.example/100"),
        ("a.example/*/cv.pdf", "http://a.example/jo/cv.pdf", "http://a.example/jo/"),
        ("a.example", "http://archive.example/web/2010/http://a.example/", "http://b.example/?u=/http://a.example/"),
    ],
)
def test_a_stored_pattern_covers_what_the_typed_one_does(tmp_path, pattern, covered, spared):
    Forgotten.of([pattern]).write(tmp_path / "file")
    stored = Forgotten.read(tmp_path / "file")
    assert (covered in stored, spared in stored) == (True, False)
