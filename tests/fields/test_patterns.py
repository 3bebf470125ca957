import pytest

from webcensus.fields.patterns import Page, finder_of

HTML = """<title>Café</title><script src="/a.js"></script><!-- G-1 --><p class="page-owner x">Ann <b>Lee</b>!
<table><tr><td>cell</table><a href="/a,b" download>one</a><a>two</a><svg viewBox="0 1"></svg>"""


@pytest.mark.parametrize(
    ("kind", "pattern", "expected"),
    [
        ("css", "title, td", ["Café", "cell"]),
        ("css", ".page-owner > b", ["Lee"]),
        ("css", "script[src$='.js']", [""]),
        ("css", "table > tbody > tr:has(td)", ["cell"]),
        ("css", "tr::text", [""]),
        ("css", "tr ::text", ["cell"]),
        ("css", "a::attr(href)", ["/a,b"]),
        ("css", "a::attr(download)", [""]),
        ("css", "svg::attr(viewBox)", ["0 1"]),
        ("css", ':is(b, i), a[href="/a,b"]::attr(HREF), ::attr(src)', ["Lee", "/a,b", "/a.js"]),
        ("css", "[title='::text']", []),
        ("xpath", "//table/tbody/tr[1]", ["cell"]),
        ("xpath", "/html/head/title/text() | //a/@href", ["Café", "/a,b"]),
        ("xpath", "//a[@download and contains(., 'n') or . = '[or]']", ["one"]),
        ("xpath", "//comment()", [" G-1 "]),
        ("xpath", "count(//a)", ["2"]),
        ("xpath", "number(//title)", []),
        ("xpath", "string(//h1)", []),
        ("xpath", "count(//a) > 1", ["true"]),
        ("xpath", "boolean(//h1)", []),
        ("regex", r"G-\d", ["G-1"]),
        ("regex", r"(?i)<TITLE>(\pL+)|src=\"(.*?)\"", ["Café", "/a.js"]),
        ("regex", "z*", []),
    ],
)
def test_what_a_pattern_finds(kind, pattern, expected):
    assert list(finder_of(kind, pattern)(Page(HTML))) == expected


def test_plain_text_has_no_elements_and_xhtml_closes_its_own():
    assert [list(finder_of(*each)(Page("<p>a", "text/plain"))) for each in (("css", "*"), ("regex", "<p>"))] == [
        [],
        ["<p>"],
    ]
    assert list(finder_of("xpath", "//p")(Page("<script/><p>a</p>", "application/xhtml+xml"))) == ["a"]
