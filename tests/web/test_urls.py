import pytest
from hypothesis import given
from hypothesis import strategies as st

from webcensus.web.scope import Scope
from webcensus.web.traps import cap_on
from webcensus.web.typed import spellings_of, typed_url, without_password
from webcensus.web.url_keys import key_of
from webcensus.web.urls import absolute_url, host_of, is_fetchable, origin_of, path_of, port_of

PIECES = [
    "http:",
    "https://",
    "ftp://",
    "gopher://",
    "//",
    "/",
    "..",
    ".",
    "?",
    "#",
    "@",
    ":",
    ";",
    "=",
    "&",
    "%",
    "\\",
]
PIECES += [
    "a.example",
    "[::1]",
    "80",
    "%2e",
    " ",
    "\n",
    "\0",
    "ß",
    "xn--",
    "sid=",
    ";jsessionid=1",
    "\ud800",
    "/(S(a))/",
]
references = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=10).map("".join)


@pytest.mark.parametrize(
    ("reference", "url"),
    [
        ("/guide/", "http://a.example/guide/"),
        ("/a/./b/./c", "http://a.example/a/b/c"),
        ("/a/d/../b/e/../c", "http://a.example/a/b/c"),
        ("HTTP://B.example:80?b=2&a=1#top", "http://b.example/?b=2&a=1"),
        (" http://b.example/\n", "http://b.example/"),
        ("/line\nbreak", "http://a.example/linebreak"),
        ("http://straße.example/", "http://xn--strae-oqa.example/"),
        ("http://ann:secret@b.example/@x", "http://b.example/@x"),
        ("http://0x7f.1/", "http://127.0.0.1/"),
        ("http://[your-host/", None),
    ],
)
def test_a_reference_leads_where_a_browser_would_go(reference, url):
    assert absolute_url(reference, "http://a.example/dir/page") == url


def test_a_query_is_sent_in_the_encoding_of_its_page():
    assert absolute_url("/é?é=€日", "http://a.example/", "cp1252") == "http://a.example/%C3%A9?%E9=%80%26%2326085%3B"


@given(references, st.sampled_from(["utf-8", "cp932", "utf-16-le"]))
def test_url_handling_never_raises_and_is_idempotent(reference, encoding):
    url = absolute_url(reference, "http://a.example/b/c?d", encoding)
    if url is not None:
        assert absolute_url(url) == url
        assert origin_of(url) + path_of(url) == url
        assert key_of(key_of(url)) == key_of(url)
        assert cap_on(url) in (None, "segment_cap")
        assert (url in Scope("web")) == is_fetchable(url)
        assert 0 <= port_of(url) < 65536
        assert host_of(url) == host_of(url).lower()


@given(references)
def test_a_typed_url_is_fetchable_or_refused_with_a_reason(text):
    try:
        typed = typed_url(text)
    except ValueError as reason:
        assert type(reason) is ValueError  # noqa: PT017
    else:
        assert is_fetchable(typed.url)
        assert typed_url(typed.url).url == typed.url


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("/p;jsessionid=AB12.node3?x=1", "/p?x=1"),
        ("/p?PHPSESSID=abc&x=1", "/p?x=1"),
        ("/p?sid=0123456789abcdef0123456789abcdef", "/p?sid=0123456789abcdef0123456789abcdef"),
        ("/p?CFID=1&CFTOKEN=2", "/p"),
        ("/(S(lit3py55t21z5v55vlm25s55))/p.aspx", "/p.aspx"),
        ("/story?sid=42", "/story?sid=42"),
        ("/agenda?session=keynote;day=2", "/agenda?session=keynote;day=2"),
    ],
)
def test_session_ids_are_not_part_of_a_key_but_ordinary_ids_are(url, key):
    assert key_of("http://a.example" + url) == "http://a.example" + key


@pytest.mark.parametrize(
    ("path", "cap"),
    [
        ("/x" * 5, None),
        ("/x" * 6, "segment_cap"),
        ("/a/b" * 6, "segment_cap"),
        ("/0/0/0/0/0/0/0/1", None),
        ("/?next=" + "/x" * 9, None),
        ("/" + "y" * 4096, "url_length_cap"),
    ],
)
def test_endless_shapes_are_capped(path, cap):
    assert cap_on("http://a.example" + path) == cap


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("https://ann:secret@a.example/", "https://a.example/"),
        ("https://ann:se/cr#et@a.example/", "https://a.example/"),
        ("https://token@a.example/", "https://a.example/"),
        ("ann:secret@a.example", "a.example"),
        ("https://a.example/@ann", "https://a.example/@ann"),
        ("https://a.example:8080/@ann", "https://a.example:8080/@ann"),
    ],
)
def test_passwords_and_only_passwords_are_kept_out_of_messages(text, shown):
    assert without_password(text) == shown


def test_a_bare_host_has_four_spellings_and_an_address_two():
    assert spellings_of(typed_url("a.example/x").url) == [
        "https://a.example/x",
        "http://a.example/x",
        "https://www.a.example/x",
        "http://www.a.example/x",
    ]
    assert spellings_of(typed_url("www.a.example").url)[2:] == ["https://a.example/", "http://a.example/"]
    assert spellings_of(typed_url("192.0.2.1:8000").url) == ["https://192.0.2.1:8000/", "http://192.0.2.1:8000/"]
