import pytest

from webcensus.web.page import read_html

URL = "http://a.example/p"


def read(html):
    return read_html(html.encode(), "text/html; charset=utf-8", URL)


def test_ids_are_those_that_a_browser_can_go_to():
    page = read('<p id=a><a name=b></a><input name=no><p hidden><i id="caf%C3%A9"></i><svg><g id=c /></svg>')
    assert set(page.element_ids.split("\n")) == {"", "a", "b", "café", "c"}


@pytest.mark.parametrize(
    "link",
    [
        *(
            f'<a href="{href}">'
            for href in (
                "#", "#here", "p#here", "#top", "/q#TOP", "#:~:text=word", "#here:~:text=word", "/q#:~:text=a",
                "#/people", "/q#!people", "/q#page=2", "/q#tab/2", "#0", "#nogo", "/q#L10-L12", "#caf%C3%A9", "#café",
                "#readme", "mailto:a@b.example#x", "http://[#x",
            )
        ),
        '<a href="#menu" onclick="open()">',
        '<a href="#menu" data-toggle=tab>',
        '<a href="#menu" role=button>',
    ],
)  # fmt: skip
def test_these_leave_nothing_to_look_for(link):
    assert read(f"<p id=here><p id=café><p id=user-content-readme>{link}").fragment_links is None


def test_the_others_are_kept_once_each():
    page = read(
        '<p id=here><a href="#Here">a</a><a href="/q#here">b</a><a href="q#here">c</a><a href="/q#a%20b:~:text=c">'
    )
    assert page.fragment_links.split("\n") == [f"{URL}#Here", "http://a.example/q#here", "http://a.example/q#a b"]


def test_a_page_with_too_many_ids_has_none_rather_than_some():
    assert read(f"<p id={'x' * 300_000}><p id=a>").element_ids is None
