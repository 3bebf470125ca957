"""What pages and style sheets embed. The cases follow the HTML standard and CSS Syntax 3."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webcensus.web import limits
from webcensus.web.page import read_html
from webcensus.web.styles import read_sheet

HERE = "http://a.example/"


def told(resources):
    """Each as `kind:path`, and in brackets if it is an alternative."""
    words = ((f"{each.kind}:{each.url.removeprefix(HERE)}", each.is_loaded) for each in resources)
    return sorted(word if is_loaded else f"({word})" for word, is_loaded in words)


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<img src=' a '><img src=a#x><img src=''><img><img src='data:,x'><img data-src=b>", "image:a"),
        ("<base href=/b/><img src=a><img src=//c.example/d><img src=ftp://e/f>", "image:b/a image:http://c.example/d"),
        ("<noscript><img src=a></noscript><template><img src=b></template><!-- <img src=c> -->", "image:a"),
        ("<img src=a srcset='b 2x'>", "image:a (image:b)"),
        ("<img src=a srcset='b, c 2x'>", "(image:a) image:b (image:c)"),
        ("<img src=a srcset='b,1 640w,c 1300w, d 2000w'>", "(image:a) (image:b,1) image:c (image:d)"),
        ("<img srcset='a 320w, b 640w'>", "(image:a) image:b"),
        ("<img srcset='a 320w, b 640w' sizes='(max-width: 40em) 100vw, 300px'>", "image:a (image:b)"),
        ("<img srcset='a 320w, b 640w, c 999w' sizes='(min-width: 900px) 50vw, 9px'>", "(image:a) image:b (image:c)"),
        ("<img srcset='a 2y, b 1x 2x, c'>", "image:c"),
        (
            "<picture><source srcset=a media='(max-width:600px)'><source srcset=b type=image/jp2><source srcset=c>"
            "<source srcset=d><img src=e></picture>",
            "(image:a) (image:b) image:c (image:d) (image:e)",
        ),
        ("<picture><source srcset=a> <!-- --><img src=b><source srcset=c><img></picture>", "image:a (image:b) image:c"),
        ("<svg><style>p{x:url(a)}<g>url(b)</g></style></svg>", "image:a"),
        ("<img src=a srcset='b 2x'><img src=b>", "image:a image:b"),
        ("<link rel='alternate StyleSheet' href=a><link rel=stylesheet href=b disabled>", "style:a (style:b)"),
        (
            "<link rel='shortcut icon' href=a><link rel=icon href=b><link rel=apple-touch-icon href=c>",
            "image:a (image:b) (image:c)",
        ),
        (
            "<link rel=preload as=font href=a><link rel=modulepreload href=b><link rel=preload href=c>",
            "font:a script:b",
        ),
        (
            "<link rel=preload as=image imagesrcset='a 1x, b 2x'><link rel=manifest href=c>",
            "image:a (image:b) (other:c)",
        ),
        ("<link rel=prefetch href=a><link rel=preconnect href=b><link rel=next href=c><a href=d.png>", ""),
        (
            "<script src=a></script><script src=b type=module></script><script src=c nomodule>",
            "script:a script:b (script:c)",
        ),
        ("<script src=a type=text/plain></script><script src=b type=text/javascript1.2></script>", "script:b"),
        ("<video src=a poster=b><track src=c></video>", "(media:a) image:b (other:c)"),
        ("<audio autoplay><source src=a><source src=b></audio>", "media:a (media:b)"),
        ("<iframe src=a></iframe><iframe src=b srcdoc=x></iframe><iframe src=about:blank></iframe>", "frame:a"),
        ("<frameset><frame src=a>", "frame:a"),
        ("<object data=a></object><embed src=b><input type=IMAGE src=c><input src=d>", "other:a other:b image:c"),
        ("<svg><image xlink:href=a /><use href=b#icon /><use href=#local /></svg>", "image:a image:b"),
        ("<body background=a><table><td background=b><div background=c>", "image:a image:b"),
        ("<p style='background: URL(&quot;a&quot;)'><style>@import 'b'</style>url(c)", "image:a style:b"),
        ("<style type=text/less>p { background: url(a) }</style>", ""),
    ],
)
def test_a_page_embeds_what_a_browser_would_fetch(html, expected):
    assert told(read_html(html.encode(), "text/html", HERE).resources) == sorted(expected.split())


@pytest.mark.parametrize(
    ("css", "expected"),
    [
        ("p{background:url( a ) , Url('b'),url(\"c)\")}", "image:a image:b image:c)"),
        ("/* url(a) */ p{content:'url(b)';x:myurl(c);fill:url(#d);y:url(data:,e);z:url()}", ""),
        (r".bg-\[url\(\'a\'\)\]{background:url(b\)\20 c)}", "image:b)%20c"),
        ("@import url(a) print;@IMPORT/**/'b';@import url( \"c\" );", "style:a style:b style:c"),
        ("@namespace svg url(http://www.w3.org/2000/svg);@supports (mask:url(a)){p{mask:url(b)}}", "image:b"),
        ("p{background:-webkit-image-set(url(a) 1x, 'b' 2x type('image/png'));x:url(c)}", "image:a (image:b) image:c"),
        (
            "@font-face{font-family:'}';src:url(a.eot?#ie),local('x'),url(b) format('woff2'),url(c)}p{x:url(d)}",
            "(font:a.eot?) font:b (font:c) image:d",
        ),
        ("@font-face{src:url(a);unicode-range:U+400-45F}@font-face{src:url(b);unicode-range:U+??}", "(font:a) font:b"),
        ("p{content:'open\n;x:url(a)} /* url(b)", "image:a"),
        ("p{x:url(a", "image:a"),
    ],
)
def test_a_style_sheet_names_files(css, expected):
    assert told(read_sheet(css.encode(), "text/css", HERE)) == sorted(expected.split())


def test_a_style_sheet_is_decoded_by_its_header_or_else_by_its_own_rule():
    css = '@charset "windows-1251"; p{x:url(я)}'
    assert told(read_sheet(css.encode("cp1251"), "text/css", HERE)) == ["image:%D1%8F"]
    assert told(read_sheet(css.encode(), "text/css; charset=utf-8", HERE)) == ["image:%D1%8F"]


@pytest.mark.parametrize("label", ["utf-16", "UTF-16BE", "nonsense", "utf-7", "hex"])
def test_a_style_sheet_without_a_usable_encoding_is_utf_8_and_is_not_sniffed_as_html(label):
    css = f'@charset "{label}"; p{{x:url(я)}} <meta'
    assert told(read_sheet(css.encode(), "text/css; charset=none", HERE)) == ["image:%D1%8F"]


@pytest.mark.parametrize(
    "html",
    [
        "<picture>" + "<source>" * 20_000 + "<img>" * 20_000,
        "<svg>" + "<style>" * 5000 + "/*url(*/" + "''" * 100_000 + "</svg>",
        "<img srcset='data:a 1x," + "\v" * 1_000_000 + "'>",
        "<style>" + "image-set((\\'" * 100_000 + "</style>",
    ],
    ids=["pictures", "nested styles", "srcset", "image-set"],
)
def test_repeated_markup_is_read_once(html):
    """Read again for each repeat, any of these would take many minutes."""
    assert told(read_html(f"{html}<img src=a>".encode(), "text/html", HERE).resources) == ["image:a"]


def test_a_page_with_too_many_keeps_its_styles():
    images = "".join(f"<img src={number}>" for number in range(limits.RESOURCES_A_PAGE + 5))
    found = read_html(f"{images}<link rel=stylesheet href=a>".encode(), "text/html", HERE).resources
    assert (len(found), found[0].kind) == (limits.RESOURCES_A_PAGE, "style")


PIECES = r"""url( ) ' " \ \0 \d800 /* */ @import @font-face{ } image-set( unicode-range: U+? a , 0w 1x 0px ( w"""


@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n"])).map("".join))
def test_any_text_gives_only_distinct_web_urls(text):
    quoted = text.replace('"', "&quot;")
    html = f'<style>{text}</style><picture><source srcset="{quoted}" media="{quoted}"><img srcset=a sizes="{quoted}">'
    urls = [each.url for each in read_html(html.encode(), "text/html", HERE).resources]
    assert len(set(urls)) == len(urls)
    assert all(url.startswith("http://") and url.isascii() for url in urls)
