"""One census of two rounds with `--assets`, and an archive. Every expected size is that of a body below."""

import gzip

import pytest

from tests.support.archives import digest, http, page, warc
from tests.support.commands import crawl, query, webcensus
from tests.support.server import Answer, in_turn, links, redirect, serving_routes, text

A, CDN, OLD = "http://www.a.example", "http://cdn.example", "https://old.example"
CSS = "@import 'more.css'; p { background: url(/shared) }"
MORE_CSS = f"@import 'a.css'; @font-face {{ src: url({CDN}/font.woff2), url({CDN}/font.ttf) }} b {{ x: url(/gone) }}"
HOME = (
    f"<link rel=stylesheet href=/css/a.css><script src={CDN}/moved.js></script><img src=/shared srcset='/sharp 2x'>"
    "<img src=//static.a.example/flaky><img src=/tagged><img src=/soft><img src=/withdrawn><img src=/ping>"
    f"<img src=/mislabelled><iframe src=/frame></iframe>{links('/partly')}"
)
FRAME = "<title>Frame</title>"
ARCHIVED = "<link rel=stylesheet href=/a|b.css><img src=logo><img src=/lost><img src=http://cdn.example/plain>"
OLD_CSS = "p { background: url(/tile) }"


def file(size, media_type="image/png", **headers):
    return Answer(bytes(size), headers=headers, media_type=media_type)


def live_routes():
    return {
        f"{A}/": HOME,
        f"{A}/frame": FRAME,
        f"{A}/partly": f"<p>Another page<img src={CDN}/private>",
        f"{A}/css/a.css": in_turn(Answer(CSS, 200, {"ETag": "1"}, "text/css"), Answer(status=304)),
        f"{A}/css/more.css": Answer(MORE_CSS, media_type="text/css"),
        f"{A}/shared": file(1),
        f"{A}/sharp": file(20),
        "http://static.a.example/flaky": in_turn(file(300), Answer("oops", 500)),
        f"{A}/tagged": in_turn(file(4000, ETag="1"), Answer(status=304)),
        f"{A}/withdrawn": in_turn(file(7), Answer("gone", 410)),
        f"{A}/soft": "<!doctype html><title>Welcome</title>",
        f"{A}/mislabelled": file(50_000, "text/html"),
        f"{A}/ping": redirect("/pong"),
        f"{A}/pong": redirect("/ping"),
        f"{CDN}/robots.txt": text("User-agent: *\nDisallow: /private"),
        f"{CDN}/moved.js": redirect("/lib.js"),
        f"{CDN}/lib.js": file(600, "text/javascript"),
        f"{CDN}/font.woff2": file(70, "font/woff2"),
        f"{CDN}/font.ttf": file(80, "font/ttf"),
    }


def archived_records():
    def image(path, size, day):
        return warc(OLD + path, http(bytes(size), media_type="image/png"), f"{day}T12:00:00Z")

    packed = http(gzip.compress(OLD_CSS.encode()), media_type="text/css", Content_Encoding="gzip")
    return [
        page(f"{OLD}/", ARCHIVED, "2010-06-01T12:00:00Z"),
        page(f"{OLD}/later", f"<p>Later{ARCHIVED}", "2010-06-20T12:00:00Z"),
        warc(f"{OLD}/copy/", http(), kind="revisit", Payload_Digest=digest(ARCHIVED.encode())),
        page(f"{OLD}/bare", "<p>Bare<img src=/lost>"),
        warc(f"{OLD}/a%7Cb.css", packed),
        image("/logo", 1, "2009-01-01"),
        image("/logo", 20, "2010-06-03"),
        image("/logo", 300, "2010-06-19"),
        warc(f"{OLD}/logo", http("oops", 503), "2010-06-01T12:00:01Z"),
        image("/tile", 4000, "2012-01-01"),
    ]


def build(census):
    with serving_routes(census) as web:
        web.routes = live_routes()
        crawl(web, A, assets=True)
        crawl(web, spider="refresh")
    (census.parent / "embedding.warc").write_bytes(b"".join(archived_records()))
    webcensus("import", census.parent / "embedding.warc", "--census", census)


@pytest.fixture(scope="module")
def census(once):
    return once(build, "embedding")


def by_url(census, columns, page_url):
    rows = query(census, f"select url, {columns} from resources where page_url = ?", page_url)
    assert len({url for url, *_ in rows}) == len(rows)
    return {url: tuple(rest) for url, *rest in rows}


def test_each_resource_has_the_verdict_and_size_at_the_end_of_its_redirects(census):
    assert by_url(census, "verdict, outcome, bytes", f"{A}/") == {
        f"{A}/css/a.css": ("alive", "ok", len(CSS)),
        f"{A}/css/more.css": ("alive", "ok", len(MORE_CSS)),
        f"{A}/shared": ("alive", "ok", 1),
        f"{A}/sharp": ("alive", "ok", 20),
        "http://static.a.example/flaky": ("alive", "ok", 300),
        f"{A}/tagged": ("alive", "ok", 4000),
        f"{A}/mislabelled": ("alive", "ok", 50_000),
        f"{A}/frame": ("alive", "ok", len(FRAME)),
        f"{CDN}/moved.js": ("alive", "ok", 600),
        f"{CDN}/font.woff2": ("alive", "ok", 70),
        f"{CDN}/font.ttf": ("alive", "ok", 80),
        f"{A}/gone": ("dead", "error_status", None),
        f"{A}/withdrawn": ("dead", "error_status", None),
        f"{A}/soft": ("dead", "soft_404", None),
        f"{A}/ping": ("dead", "redirect_loop", None),
    }
    named_in = by_url(census, "named_in", f"{A}/")
    assert (named_in[f"{A}/gone"], named_in[f"{A}/shared"]) == ((f"{A}/css/more.css",), (None,))


def test_a_page_weighs_what_it_loads_once_each(census):
    kinds = [len(HOME), 54_301, 600, len(CSS + MORE_CSS), 70, len(FRAME)]
    columns = "html_bytes, image_bytes, script_bytes, style_bytes, font_bytes, frame_bytes, bytes, broken, unweighed"
    assert query(census, f"select {columns} from page_weights where url = '{A}/'") == [(*kinds, sum(kinds), 4, 0)]
    assert query(census, f"select image_bytes, unweighed, missed from page_weights where url = '{A}/partly'") == [
        (0, 1, None)
    ]


def test_a_third_party_is_another_domain_and_no_site_of_the_census(census):
    found = query(
        census, "select third_party, pages, denominator, has_scripts from third_parties where site = 'a.example'"
    )
    assert found == [("cdn.example", 2, 3, True)]
    assert {site for (site,) in query(census, "select site from sites")} == {"a.example", "old.example"}
    assert query(census, "from urls where is_content and site = 'cdn.example'") == []


def test_an_archived_page_has_the_captures_nearest_in_time_and_misses_the_rest(census):
    assert by_url(census, "outcome, bytes, is_mixed_content", f"{OLD}/") == {
        f"{OLD}/a|b.css": ("ok", len(OLD_CSS), False),
        f"{OLD}/logo": ("ok", 20, False),
        f"{OLD}/tile": ("ok", 4000, False),
        f"{OLD}/lost": ("not_in_archive", None, False),
        f"{CDN}/plain": ("not_in_archive", None, True),
    }
    weights = query(census, "select url, image_bytes, missed from page_weights where site = 'old.example' order by url")
    assert weights == [
        (f"{OLD}/", 4020, 2),
        (f"{OLD}/bare", None, 1),
        (f"{OLD}/copy/", 4000, 3),
        (f"{OLD}/later", 4300, 2),
    ]


def test_the_shares_add_up_and_stand_beside_chos(census):
    kinds = {
        kind: rest for kind, *rest in query(census, "select kind, mean_bytes, published_bytes from weight_by_kind")
    }
    [(mean,)] = query(census, "select avg(bytes) from page_weights where is_counted")
    assert (kinds["all"], kinds["image"][1]) == ([pytest.approx(mean), 2_000_000], 1_000_000)
    assert query(census, "select sum(share) from weight_by_kind where not is_sum") == [(pytest.approx(1),)]
    verdicts = dict(query(census, "select verdict, sum(count) from resource_verdicts group by all"))
    assert verdicts == {"alive": 14, "dead": 4, "blocked": 1, "missed": 3}
