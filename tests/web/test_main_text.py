import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webcensus.web.limits import BODY_BYTES
from webcensus.web.main_text import main_text

ARTICLE = "The harbour reopens on Monday after a winter of dredging. " * 5 + "Boats may return at dawn."
MENU = "<ul>" + "".join(f"<li><a href=/{number}>Section {number}</a>" for number in range(30)) + "</ul>"


def of(html):
    return main_text(html.encode(), "text/html", "utf-8")


@pytest.mark.parametrize(
    "frame",
    [
        "<p>{}",
        "<header>The Gazette</header><nav>{menu}</nav><article><p>{}</p></article><footer>Since 1901</footer>",
        "<div>The Gazette</div><main>{}</main><div>Since 1901</div>",
        "<div>The Gazette</div><div role=main>{}</div><div>Since 1901</div>",
        "<div id=header>The Gazette</div><div>{menu}</div><div>{}</div><div class=footer>Since 1901</div>",
        "<main> </main><p>{}",
        "<main hidden>Old view</main><p>{}",
        "<title>Gazette</title><style>p {{}}</style><script>go()</script><!-- note --><p>{}",
        "<body hidden><form><p>{}</form>",
        "<html><body></body></html><p>{}",
        "<?xml version='1.0' encoding='koi8-r'?><html><body><p>{}</p></body></html>",
        "<div>" * 300 + "{}",
    ],
    ids=lambda frame: frame[:40],
)
def test_the_frame_is_left_out(frame):
    assert of(frame.format(ARTICLE, menu=MENU)) == ARTICLE


def test_a_short_page_keeps_its_few_words_and_not_the_menu():
    assert of(f"<nav>{MENU}</nav><p>Closed today</p><footer>Since 1901</footer>") == "Closed today"


def test_a_list_of_links_is_its_own_main_text():
    sections = " ".join(f"Section {number}" for number in range(30))
    assert of(f"<nav><a href=/>Home</a></nav><h1>Links</h1>{MENU}") == f"Links {sections}"


def test_a_list_within_an_article_is_kept_at_any_depth():
    article = (
        f"<article><header><h1>Harbour</h1></header><p>{ARTICLE}</p><ul><li>Pay first<li>Moor later</ul></article>"
    )
    assert of(article) == of("<div>" * 9 + article) == f"Harbour {ARTICLE} Pay first Moor later"


def test_blocks_part_words_and_inline_elements_do_not():
    assert of("<p>a<b>b</b><br>c &lt;p&gt;</p><table><tr><td>d<td>e</table>") == "ab c <p> d e"


@pytest.mark.parametrize("html", ["", " ", "<!-- -->", "<frameset><frame src=a></frameset>", "<img src=a alt=Logo>"])
def test_a_page_may_have_none(html):
    assert of(html) == ""


@pytest.mark.parametrize("charset", ["shift_jis", "utf-16-le", "utf-8"])
def test_the_charset_given_overrules_the_one_declared(charset):
    assert main_text("<meta charset=latin1><p>港の再開".encode(charset), "text/html", charset) == "港の再開"


def test_plain_text_is_all_main_text():
    assert main_text(b"\xef\xbb\xbf<nav>a\n\n b \xff", "text/plain", "utf-8") == "<nav>a b \ufffd"


@pytest.mark.parametrize("charset", ["no-such", "hex", "idna", "\0"])
def test_a_charset_that_cannot_be_used_gives_nothing(charset):
    assert main_text(b"<p>\xff", "text/html", charset) == ""


PIECES = [
    "<",
    ">",
    "</",
    "<main>",
    "</main>",
    "<p>",
    "</p>",
    "<table>",
    "<td>",
    "<a href>",
    "</html>",
    "<body>",
    "<svg>",
]


@given(st.lists(st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=8)), st.sampled_from(["utf-8", "utf-7"]))
def test_no_markup_raises(pieces, charset):
    assert main_text(b"".join(pieces), "text/html", charset).encode() is not None


def numbered(pattern, count):
    return "".join(map(pattern.format, range(count)))


HOSTILE = {
    "nesting": lambda: "<div>x" * 1_000_000,
    "text under nesting": lambda: "<div>" * 900 + "<a href=x>y</a>" + "word " * 3_000_000,
    "links under nesting": lambda: "<div><ul><li>" * 12 + "<a href=x>some words</a>" * 100_000,
    "stray end tags": lambda: "<span>" * 900 + "</x>" * 1_000_000,
    "reopened formatting": lambda: "<p>" + numbered("<b id={}>", 900) + "<p>x" * 100_000,
    "attributes": lambda: "<a " + numbered("a{} ", 250_000) + ">x",
    "options": lambda: "<select>" + "<option selected>x" * 200_000,
    "breaks": lambda: "<br>" * 1_000_000,
    "unclosed comment": lambda: "<!--" + "-" * BODY_BYTES,
    "entities": lambda: "&amp" * 1_000_000,
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_markup_costs_seconds_at_most(name):
    html, started = HOSTILE[name](), time.thread_time()
    of(html)
    assert time.thread_time() - started < 5


def test_text_that_react_streams_after_the_main_landmark_belongs_to_it():
    prose = "Herons stand in the shallows at dawn and wait for fish. " * 5
    html = f'<main><p>Loading</p></main><p>Imprint</p><div hidden id="S:0"><p>{prose}</p></div>'
    assert main_text(html.encode(), "text/html", "utf-8") == f"Loading {prose}".strip()
