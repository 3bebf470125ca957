import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.oversized import links_under_a_long_base, reopened_tags
from webcensus.web.links import Links, link_to
from webcensus.web.media import media_type_of
from webcensus.web.page import read_html, read_text
from webcensus.web.page_links import TooTangled
from webcensus.web.urls import absolute_url

URL = "http://a.example/dir/page"


def read(html, content_type=None):
    return read_html(html.encode() if isinstance(html, str) else html, content_type, URL)


def test_links_are_those_of_four_elements_with_repeats_and_local_ones():
    page = read("""
        <a href="x#1"> One <b>word</b></a><a href="x#2"></a><a href="#top"></a><a href></a><a name="no"></a>
        <map><area href="/m" alt="Map"></map><iframe src="//b.example"></iframe>
        <link href="s.css"><img src="i.png"><script>"a/b.html"; "<a href=no>"</script><template><a href=no></template>
    """)
    assert [(link.kind, link.url, link.anchor) for link in page.links] == [
        ("a", "http://a.example/dir/x", "One word"),
        ("a", "http://a.example/dir/x", None),
        ("a", URL, None),
        ("a", URL, None),
        ("area", "http://a.example/m", "Map"),
        ("iframe", "http://b.example/", None),
    ]
    assert read('<frameset><frame src="f"></frameset>').links.urls == ["http://a.example/dir/f"]


def test_the_first_base_counts_and_an_invalid_link_spoils_no_other():
    page = read('<base target=x><base href="/b/"><base href="/c/"><a href="http://[your-host/"></a><a href=x></a>')
    assert [link[:3] for link in page.links] == [
        ("http://[your-host/", None, "invalid"),
        ("http://a.example/b/x", None, "a"),
    ]


@pytest.mark.parametrize(
    ("html", "title"),
    [
        ("<title> Two\n words </title><title>second</title>", "Two words"),
        ("<svg><title>drawing</title></svg>", None),
        ("<svg><title>drawing</title></svg><title>late</title>", "late"),
        ("<title> </title>", None),
    ],
)
def test_the_title_is_the_documents_own(html, title):
    assert read(html).title == title


def test_text_is_what_is_seen_and_words_begin_with_a_letter():
    page = read("""<title>A title</title><style>p {}</style><h1><b>W</b>ord</h1><table><td>one<td>two</table>
        <script>no</script><p hidden>no<p>1995 (x) é&nbsp;x<br>end<iframe>no</iframe><!-- no --><img><img>""")
    assert (page.text, page.words, page.images) == ("Word one two 1995 (x) é x end", 8, 2)
    assert read_text(b"<b> two words\r\n3", None, URL).words == 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("attributes", "is_seen"),
    [
        *((each, False) for each in (" HiDDen", "/hidden/", ' id="a"hidden', " hidden\f=no", "\nhidden\rid=a")),
        *((each, True) for each in (" aria-hidden=true", " class='a hidden b'", " hidden-xs")),
    ],
)
def test_the_hidden_attribute_is_told_however_it_is_spelt(attributes, is_seen, encoding):
    assert read(f"<p>one<p{attributes}>two".encode(encoding)).text == ("one two" if is_seen else "one")


@pytest.mark.parametrize(
    ("body", "content_type", "text"),
    [
        ("\ufeffПривет".encode(), "text/html; charset=windows-1251", "Привет"),
        ("<meta charset=utf-8>Привет".encode("cp1251"), "text/html; charset=windows-1251", "Привет"),
        ("これは日本語のページです。".encode("shift_jis"), "text/html", "これは日本語のページです。"),
        (b"\x93quoted\x94", "text/html; charset=iso-8859-1", "“quoted”"),
        ("café".encode(), "text/html; charset=nonsense", "café"),
        (b"cut off<meta", None, "cut off"),
    ],
)
def test_text_is_decoded_as_a_browser_shows_it(body, content_type, text):
    assert read(body, content_type).text == text


@pytest.mark.parametrize(
    ("html", "has_doctype"),
    [("<!DOCTYPE HTML PUBLIC ''>", True), ("<?xml?> <!-- c --><!doctype html>", True), ("<p><!doctype html>", False)],
)
def test_a_doctype_must_come_first(html, has_doctype):
    assert read(html).has_doctype is has_doctype


@pytest.mark.parametrize(
    ("content", "path"),
    [("0; url=/n", "/n"), ("5;URL='/n'", "/n"), ("0, /n", "/n"), ("30", None), ("soon; url=/n", None)],
)
def test_a_meta_refresh_gives_its_target(content, path):
    assert read(f'<meta content="{content}" http-equiv="Refresh">').refresh_to == (path and "http://a.example" + path)


def test_language_forms_and_robots_tags_are_noted():
    page = read('<html lang=fr-CA><meta name=ROBOTS content="NOFOLLOW"><form><input type=PASSWORD></form>')
    assert (page.language, page.forms, page.has_password_field, page.is_nofollow) == ("fr-CA", 1, True, True)
    assert not page.is_noindex
    other = read('<meta name="otherbot" content="none">')
    assert (other.is_nofollow, other.is_noindex) == (False, False)


@pytest.mark.parametrize(
    ("declared", "start", "media_type"),
    [
        (None, b"\n<HTML>", "text/html"),
        (None, b"hello", "text/plain"),
        (None, b"%PDF-1.4", "application/octet-stream"),
        ("text/plain", b"<html>", "text/plain"),
        ("text/plain", b"PK\x03\x04", "application/octet-stream"),
        ("text/plain", "hi".encode("utf-16"), "text/plain"),
    ],
)
def test_types_are_sniffed_only_where_a_browser_would(declared, start, media_type):
    assert media_type_of(declared, start) == media_type


MARKUP = b"""<a href= <base <meta charset= utf-16 x-user-defined iso-2022-kr <svg> <title> <table> <frameset>
<frame src= <template> <select> <p hidden> <body <html <!-- > " ' </a> http://[ # ?
http-equiv=refresh content=0;url= <iframe \xff \0""".split()


@given(st.lists(st.sampled_from([*MARKUP, b" "]) | st.binary(max_size=4), max_size=25).map(b"".join))
def test_any_bytes_give_a_page_that_can_be_landed(body):
    page = read(body)
    assert page.text == " ".join(page.text.encode().decode().split())
    assert page.words <= sum(
        1 if token.isascii() else len(token) for token in f"{page.title or ''} {page.text}".split()
    )
    assert all(link.kind == "invalid" or absolute_url(link.url) == link.url for link in page.links)


def test_blocks_part_the_words_of_an_anchor_as_they_do_the_texts():
    page = read('<a href="x"><div>Annual</div><div>re<b>port</b><br>2020</div></a>')
    assert page.links.anchors == [page.text] == ["Annual report 2020"]


@pytest.mark.parametrize(
    ("html", "url"),
    [
        ('<base href="/b/"><link rel=icon href=i><link rel="Canonical x" href="p#top">', "http://a.example/b/p"),
        ('<link rel=canonical href=""><a rel=canonical href="/p">', None),
        ('<link rel=canonical href="http://[">', None),
    ],
)
def test_the_canonical_url_is_the_first_that_a_link_element_names(html, url):
    assert read(html).canonical_url == url


def test_links_are_bounded_in_bytes_as_well_as_in_number():
    page = read_html(links_under_a_long_base(99_000).encode(), None, "http://a.example/")
    for links in page.links, Links.of(link_to(page.links.urls[0], "a") for _ in range(99_000)):
        assert links.is_cut
        assert 16e6 < sum(map(len, links.urls + links.keys)) < 17e6


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux refuses the memory")
def test_a_small_page_with_a_tree_of_gigabytes_is_refused():
    with pytest.raises(TooTangled):
        read_html(reopened_tags(20_000).encode(), None, "http://a.example/")
    assert read_html(reopened_tags(20).encode(), None, "http://a.example/").words == 20


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('<div hidden id="S:0"><p>two<p hidden>no</div>', "one two"),
        ('<table hidden><tr id="S:1a"><td>two</table>', "one two"),
        ('<div hidden id="menu">no</div>', "one"),
    ],
)
def test_what_react_streams_in_a_hidden_element_is_seen(html, text):
    assert read("<p>one</p>" + html).text == text


@pytest.mark.parametrize(
    ("html", "images"),
    [
        ("<img src=blur.gif data-src=a.jpg><p><noscript><img src=a.jpg></noscript>", 1),
        ("<noscript><img src=a.jpg></noscript><img data-lazy-src=a.jpg>", 1),
        ("<img src='data:image/gif;base64,R0'> <noscript><img src=a.jpg></noscript>" * 2, 2),
        ("<picture><img></picture><noscript><picture><img src=a.jpg></picture></noscript>", 1),
        ("<img src=a.jpg><noscript><img src=counter.gif></noscript>", 2),
        ("<noscript><img src=a.jpg></noscript>", 1),
        ("<img src=a.jpg><img src=a.jpg><noscript>no</noscript>", 2),
    ],
)
def test_an_image_and_its_copy_in_noscript_are_one(html, images):
    assert read("<body>" + html).images == images


def test_xhtml_is_read_as_xml_only_where_it_is_served_as_such():
    xhtml = """<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><script src="a/>.js"/></head><body>
        <a href="x"/>one<br/><textarea rows="2" /><![CDATA[1 < 2]]> <a href="y/">two</a></body></html>"""
    page = read(xhtml, "application/xhtml+xml; charset=utf-8")
    assert (page.text, page.links.anchors, page.scripts) == ("one 1 < 2 two", [None, "two"], 1)
    assert read(xhtml, "text/html").text == ""


def test_a_masked_email_address_is_a_mailto_link():
    page = read('<a href="/cdn-cgi/l/email-protection#6d0c">a</a><a href="/cdn-cgi/l/email-protection">b</a>')
    assert page.links.urls == ["mailto:"] * 2
