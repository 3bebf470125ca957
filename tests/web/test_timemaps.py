import time
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webcensus.web.timemaps import read_timemap

URL = "http://archive.example/timemap/http://a.example/"
DATE = "Tue, 20 Jun 2000 18:02:59 GMT"
MOMENT = datetime(2000, 6, 20, 18, 2, 59, tzinfo=UTC)


def read(text):
    return read_timemap(text.encode(), URL)


def test_a_paged_timemap_laid_out_as_in_rfc_7089():
    timemap = read(f"""
        <http://a.example/>;rel="original",
        <{URL}> ; rel="self";type="application/link-format" ; from="{DATE}",
        <http://archive.example/timegate/http://a.example/> ; rel="timegate",
        <http://archive.example/timemap/2/http://a.example/> ; rel="timemap";type="application/link-format",
        <http://archive.example/json/http://a.example/> ; rel="timemap"; type="application/json",
        <http://archive.example/2009/http://a.example/>
          ; rel="last memento";datetime="Tue, 27 Oct 2009 20:49:54 GMT",
        <http://archive.example/2000/http://a.example/>
          ; rel="first memento";datetime="{DATE}" ; license="http://licence.example/"
    """)
    assert timemap.mementos == [
        ("http://archive.example/2000/http://a.example/", MOMENT),
        ("http://archive.example/2009/http://a.example/", datetime(2009, 10, 27, 20, 49, 54, tzinfo=UTC)),
    ]
    assert timemap.further_pages == ["http://archive.example/timemap/2/http://a.example/"]


@pytest.mark.parametrize(
    "text",
    [
        f'</m,1;2>; DATETIME = "{DATE}"; REL=Memento',
        f'\ufeff<//archive.example/m,1;2>; rel="memento"; datetime="{DATE}",\n' * 2,
        f'</m,1;2>; title="a \\" <b>, rel=x"; rel="memento"; rel="original"; datetime="{DATE}"',
        '</m,1;2>; rel="memento"; datetime="Tue, 20 Jun 2000 20:02:59 +0200"',
        '</m,1;2>; rel="memento"; datetime="20 Jun 2000 18:02:59"',
        f'</x>; rel="unclosed\n</m,1;2>; rel="memento"; datetime="{DATE}"\n<http://archive.exa',
    ],
)
def test_quirks_are_read(text):
    [memento] = read(text).mementos
    assert memento == ("http://archive.example/m,1;2", MOMENT)
    assert memento.captured_at.tzinfo == UTC


@pytest.mark.parametrize(
    "text",
    [
        "",
        "<html><body>Too many requests</body></html>",
        '</m>; rel="memento"',
        '</m>; rel="memento"; datetime="Tue, 31 Jun 2000 18:02:59 GMT"',
        '</m>; rel="memento"; datetime="Fri, 31 Dec 9999 23:59:59 -0100"',
        f'<javascript:go()>; rel="memento"; datetime="{DATE}"',
        f'<http://[>; rel="memento"; datetime="{DATE}"',
        '<ftp://archive.example/2>; rel="timemap"',
        f'<{URL}>; rel="timemap"',
    ],
)
def test_what_cannot_be_used_is_left_out(text):
    assert read(text) == ([], [])


def test_a_next_page_is_told_from_a_next_memento():
    timemap = read(f'</2>; rel="next", </m>; rel="next memento"; datetime="{DATE}"')
    assert (timemap.further_pages, len(timemap.mementos)) == (["http://archive.example/2"], 1)


@given(st.lists(st.sampled_from([*DATE.split(), "-", ":", ",", ".", "+9999", "99999999999"]) | st.text(max_size=3)))
def test_no_date_raises(words):
    assert len(read(f'</m>; rel=memento; datetime="{" ".join(words)}"').mementos) <= 1


@pytest.mark.parametrize("piece", ["<", "a", 'a="', "a ", 'a="\\', "<a ", " "])
def test_time_is_linear(piece):
    started = time.thread_time()
    assert read("a" + piece * 100_000) == ([], [])
    assert time.thread_time() - started < 1
