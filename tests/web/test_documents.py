"""Codings, sitemaps, FTP listings and Gopher menus."""

import gzip
import random
import zlib

import brotli
import pytest
from hypothesis import given
from hypothesis import strategies as st

from webcensus.web.codings import unpacked, zstd
from webcensus.web.listings import read_ftp_listing, read_gopher_menu
from webcensus.web.sitemaps import read_sitemap
from webcensus.web.urls import absolute_url

PACKERS = [
    ("gzip", gzip.compress),
    ("deflate", zlib.compress),
    ("deflate", lambda body: zlib.compress(body, wbits=-15)),
    ("BR", lambda body: brotli.compress(body, quality=1)),
    ("zstd", lambda body: zstd.compress(body[:3]) + zstd.compress(body[3:])),
    ("gzip, br", lambda body: brotli.compress(gzip.compress(body))),
    ("utf-8", bytes),
]


@pytest.mark.parametrize(("coding", "pack"), PACKERS)
def test_codings_are_undone_up_to_the_limit(coding, pack):
    assert unpacked(pack(b"some text"), coding, 5000) == (b"some text", None)
    assert unpacked(pack(bytes(5000)), coding, 5000) == (bytes(5000), None)
    assert unpacked(pack(bytes(1_000_000)), coding, 5000) == (bytes(5000), "unpacked_cap")


@pytest.mark.parametrize(("coding", "pack"), PACKERS[:-1])
def test_a_coding_that_stops_short_is_marked_and_its_start_is_kept(coding, pack):
    text = random.Random(1).randbytes(200_000).hex().encode()
    content, cut = unpacked(pack(text)[:150_000], coding, 10**6)
    assert (cut, text.startswith(content), len(content) > 100_000) == ("partial_body", True, True)


@pytest.mark.parametrize(("coding", "pack"), [("gzip", gzip.compress), ("zstd", zstd.compress)])
def test_every_member_is_read_and_what_trails_them_is_passed_over(coding, pack):
    assert unpacked(pack(b"one ") + pack(b"") + pack(b"two") + b"\n<!-- -->", coding, 99) == (b"one two", None)
    assert unpacked(pack(b"one ") + pack(b"two")[:6], coding, 99) == (b"one ", "partial_body")
    assert unpacked(pack(b"12345") * 9, coding, 9) == (b"123451234", "unpacked_cap")


def test_the_optional_fields_of_a_gzip_header_are_skipped():
    packed = gzip.compress(b"text")
    every_field = packed[:3] + b"\x1e" + packed[4:10] + b"\2\0\0\0" + b"name\0comment\0" + b"ck" + packed[10:]
    assert unpacked(every_field, "gzip", 99) == (b"text", None)


@pytest.mark.parametrize("coding", ["gzip", "br", "zstd"])
def test_a_damaged_body_is_named(coding):
    with pytest.raises(ValueError, match=f"damaged {coding}"):
        unpacked(b"<html>this was never packed", coding, 100)


def entries(body):
    return [(link.kind, link.url) for link in read_sitemap(body, "http://a.example/map")]


def test_a_sitemap_gives_pages_and_an_index_gives_sitemaps():
    assert entries(b"""\xef\xbb\xbf <?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"
        xmlns:image="i"><url><loc> http://a.example/?a&amp;b </loc>
        <image:image><image:loc>/i.png</image:loc></image:image>
        </url><url><loc><![CDATA[/two]]></loc></url><url><lastmod>cut o""") == [
        ("mapped", "http://a.example/?a&b"),
        ("mapped", "http://a.example/two"),
    ]
    assert entries(b"<sitemapindex><sitemap><loc>/2.xml</loc></sitemap></sitemapindex>") == [
        ("sitemap", "http://a.example/2.xml")
    ]
    assert entries(b"http://a.example/1\r\nnot a URL\n") == [("mapped", "http://a.example/1")]


def test_a_sitemap_cannot_read_local_files(tmp_path):
    (tmp_path / "secret").write_text("secret")
    body = f'<!DOCTYPE u [<!ENTITY e SYSTEM "file://{tmp_path}/secret">]><urlset><url><loc>/x&e;</loc></url></urlset>'
    assert entries(body.encode()) == [("mapped", "http://a.example/x&e;")]


@pytest.mark.parametrize("fault", [b"/a?b&c", b"/caf\xe9", b"/&nbsp;", b"/\x0c\0", b"/<b>", b"/a < b"])
def test_a_fault_in_a_sitemap_leaves_later_urls_unharmed(fault):
    urls = (fault, "/é?a=1&amp;b=2&#38;copy=3".encode())
    body = b"<urlset>" + b"".join(b"<url><loc>%b</loc></url>" % url for url in urls) + b"</urlset>"
    assert entries(body)[-1] == ("mapped", "http://a.example/%C3%A9?a=1&b=2&copy=3")


@pytest.mark.parametrize(("declared", "encoding"), [("ISO-8859-1",) * 2, ("UTF-16",) * 2, ("UTF-16", "utf-8")])
def test_a_sitemap_is_read_in_its_encoding(declared, encoding):
    body = f'<?xml version="1.0" encoding="{declared}"?><urlset><url><loc>/é?a&b</loc></url></urlset>'
    assert entries(body.encode(encoding)) == [("mapped", "http://a.example/%C3%A9?a&b")]


@pytest.mark.parametrize(
    "feed",
    [
        b"<rss><channel><link>/</link><item><link>/1</link><comments>/c</comments></item></channel></rss>",
        b'<rdf:RDF xmlns:rdf="r" xmlns="http://purl.org/rss/1.0/"><item><link>/1</link></item></rdf:RDF>',
        b"""<feed xmlns="http://www.w3.org/2005/Atom"><link href="/"/><entry><link rel="edit" href="/e"/>
        <link href="/1"/><link rel="enclosure" href="/a.mp3"/></entry></feed>""",
    ],
)
def test_a_feed_gives_the_pages_of_its_entries(feed):
    assert entries(feed) == [("mapped", "http://a.example/1")]


@pytest.mark.parametrize(
    "listing",
    [
        b"type=cdir; .\r\ntype=dir;size=0; pub\r\nType=file;size=9; read me#1.txt\r\n",
        b"total 2\ndrwxr-xr-x 2 ftp ftp 4096 Jan  1  1995 pub\n-rw-r--r-- 1 0 0 9 Mar 12 10:15 read me#1.txt\n",
        b"drwxr-xr-x 2 a b 1 Jan  1  1995 ..\ndrwxr-xr-x 2 a b 1 Jan  1  1995 pub\n"
        b"lrwxrwxrwx 1 a b 9 2020-01-01 10:15 read me#1.txt -> ../x\n",
        b"01-01-95  10:15AM       <DIR>          pub\r\n01-01-1995  10:15PM      9 read me#1.txt\r\n",
    ],
)
def test_ftp_listings_of_each_style_give_the_same_links(listing):
    found = read_ftp_listing(listing, "ftp://a.example/top/")
    assert [link.url for link in found] == ["ftp://a.example/top/pub/", "ftp://a.example/top/read%20me%231.txt"]


def test_a_gopher_menu_gives_links_by_rfc_4266():
    menu = (
        b"iHello\t\tnull.host\t1\r\n1Home\t\tA.example\t70\r\n0Notes\t/a b?.txt\ta.example\t7070\t+\r\n"
        b"hWeb\tURL:http://b.example/\ta.example\t70\r\n8BBS\t\tc.example\t23\r\n.\r\n0After\t/x\ta.example\t70\r\n"
    )
    assert [(link.url, link.anchor) for link in read_gopher_menu(menu, "gopher://a.example/")] == [
        ("gopher://a.example/", "Home"),
        ("gopher://a.example:7070/0/a%20b%3F.txt", "Notes"),
        ("http://b.example/", "Web"),
        ("telnet://c.example:23/", "BBS"),
    ]


names = st.lists(st.sampled_from([b"..", b"/", b"%", b"?", b"#", b" ", b"\\", b"URL:"]) | st.binary(max_size=3)).map(
    b"".join
)
starts = st.sampled_from([b"type=dir; ", b"-rw-r--r-- 1 a b 9 Mar 12 10:15 ", b"01-01-95 10:15AM 9 ", b""])


@given(starts, names)
def test_any_ftp_listing_gives_only_valid_links_inside_its_folder(start, name):
    for link in read_ftp_listing(start + name, "ftp://a.example/top/"):
        assert absolute_url(link.url) == link.url
        assert link.url.startswith("ftp://a.example/top/")


@given(names, names, names | st.just(b"a.example"), names | st.sampled_from([b"70", b"99999", b"0"]))
def test_any_gopher_menu_gives_only_valid_links(title, selector, host, port):
    for link in read_gopher_menu(b"\t".join([title, selector, host, port]), "gopher://a.example/"):
        assert absolute_url(link.url) == link.url


@given(
    st.lists(st.sampled_from([b"<urlset>", b"<url>", b"<loc>", b"</loc>", b"&", b"<?", b"<a:"]) | st.binary(max_size=3))
)
def test_any_sitemap_gives_only_valid_links(pieces):
    assert all(absolute_url(url) == url for _, url in entries(b"".join(pieces)))
