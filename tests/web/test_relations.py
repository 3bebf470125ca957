import pytest

from webcensus.web.page import read_page
from webcensus.web.relations import header_of

A = "http://a.example"
RSS = 'rel=alternate type="application/rss+xml"'


def read(head, path="/dir/page", header=""):
    return read_page(head.encode(), "text/html", A + path, {"link": header})


def named(page):
    return [link.url.removeprefix(A) for link in page.relations]


@pytest.mark.parametrize(
    ("attributes", "is_a_page"),
    [
        *((f"rel={each}", True) for each in ("next", "PREV", "contents", "'alternate' hreflang=cy")),
        ("rel=alternate type='text/html; charset=utf-8'", True),
        *((f"rel={each}", False) for each in ("stylesheet", "icon", "shortlink", "preload", "pingback", "EditURI", "")),
        ("rel='alternate stylesheet'", False),
        ("rel='alternate icon'", False),
        ("rel='next nofollow'", False),
        ("rel=https://api.w.org/", False),
        ("rel=alternate type=application/json+oembed", False),
        ("rel=alternate type=application/x-wiki", False),
        ("rel=search type=application/opensearchdescription+xml", False),
    ],
)
def test_only_pages_for_people_are_relations_and_none_is_a_link(attributes, is_a_page):
    page = read(f"<link href=other {attributes}>")
    assert (named(page), len(page.links)) == (["/dir/other"] * is_a_page, 0)


def test_a_page_is_no_relation_of_its_own_and_each_is_named_once():
    assert named(read("<link rel=canonical href=page><link rel=next href=2><link rel=last href=2#x>")) == ["/dir/2"]


@pytest.mark.parametrize(
    ("path", "canonical", "is_followed"),
    [
        ("/shop?colour=red", "/shop", True),
        ("/item?id=7&from=home", "/item?id=7", True),
        ("/dir/index.html", "/dir/", True),
        ("/dir/page", "/dir/page/", True),
        ("/dir/page", "/browse/page", False),
        ("/dir/page", "/dir/other", False),
    ],
)
def test_a_canonical_url_is_followed_only_if_it_respells_the_page(path, canonical, is_followed):
    page = read(f'<link rel=canonical href="{canonical}">', path)
    assert (named(page), page.canonical_url) == ([canonical] * is_followed, A + canonical)


def test_link_headers_are_read_as_rfc_8288_has_them_and_survive_a_second_reading():
    header = """</TheBook/chapter2>; rel="previous"; title="a, <b>; rel=icon", </api>; rel="https://api.w.org/"
        </terms>; rel="copyright"; anchor="#foo", <4,5>; REL="start http://example.net/relation/other\""""
    page = read("<base href=/elsewhere/>", header=header)
    assert named(page) == ["/TheBook/chapter2", "/dir/4,5"]
    assert read("", header=header_of(page.relations)).relations == page.relations


@pytest.mark.parametrize(
    ("path", "feeds", "wanted"),
    [
        ("/", ["/news.xml", "/events.xml", "/comments/feed/", "//feeds.example/a"], ["/news.xml", "/events.xml"]),
        ("/hello/", ["/feed/", "/comments/feed/", "/hello/feed/"], ["/feed/"]),
        ("/?p=3", ["/?feed=rss2&p=3", "/?feed=rss2"], ["/?feed=rss2"]),
        ("/2024/hello/", ["/2024/hello/feed/"], []),
        ("/tags/otters/", ["/tags/otters/index.xml"], []),
        ("/blog/", ["/blog/index.xml"], ["/blog/index.xml"]),
        ("/wiki/Heron", ["/index.php?title=Special:RecentChanges&feed=atom"], []),
    ],
)
def test_the_feeds_of_sites_and_sections_are_read_and_not_those_of_each_page(path, feeds, wanted):
    page = read("".join(f'<link {RSS} href="{feed}">' for feed in feeds), path)
    assert (named(page), set(page.relations.kinds) <= {"sitemap"}) == (wanted, True)
