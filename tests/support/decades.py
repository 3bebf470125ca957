"""A small archive of twenty years, by the month, with the awkward captures of real ones."""

from tests.support.archives import digest, http, page, warc
from tests.support.commands import webcensus
from tests.support.server import links

A, B, DIARY = "http://a.example", "http://b.example", "http://diary.example"
TITLE, REPLAY = "Ann's <b>old</b> web", "http://localhost:8080/old/"
MONTHS = [f"{year}-{month:02}" for year in range(1997, 2017) for month in range(1, 13)]
GIF = b"GIF89a\x01\x00\x01\x00\x00\x00\x00;"
HOME = "<!DOCTYPE html><title>Home</title><p>Write to IG8 8HD, or to IG8 8HD, not to QQ1 1AA or XIG8 8HD" + links(
    "/about", "/about", B + "/", B + "/x", "mailto:ann@a.example"
)
FRAMES = "<title>Framed</title><iframe src=http://ads.example/slot/7></iframe>" + links(B + "/")
NOT_FOUND = b"No such page"


def on(day):
    return f"{day}T12:00:00Z"


def line(url, day, media_type, status, body):
    return f"k {day.replace('-', '')}120000 {url} {media_type} {status} {digest(body)[5:]} 9\n".encode()


def revisit(url, day, body, **head):
    return warc(url, http(**head), on(day), "revisit", Payload_Digest=digest(body))


FILES = {
    "diary.warc": b"".join(
        page(DIARY + "/", f"<title>Diary of {month[:4]}</title>", on(month + "-15")) for month in MONTHS
    ),
    "2008.warc": b"".join(
        [
            page(A + "/", HOME, on("2008-04-01")),
            page(A + "/about", "<title>About</title><p>Our quince harvest" + links(B + "/"), on("2008-04-01")),
            page(A + "/news", "<title>News</title><p>First" + links("http://c.example/"), on("2008-04-01")),
            page(A + "/news", "<title>News</title><p>Second", on("2008-04-02")),
            page(A + "/news", "<title>News</title><p>First" + links("mailto:ann@a.example"), on("2008-04-03")),
            page(A + "/frames", FRAMES, on("2008-04-01")),
            warc(A + "/logo", http(GIF, media_type="image/png"), on("2008-04-01")),
            warc(A + "/unlabelled", http(GIF, media_type=None), on("2008-04-01")),
            warc(A + "/missing", http(NOT_FOUND, 404), on("2008-04-01")),
            warc(A + "/moved", http(b"", 301, Location="/about"), on("2008-04-01")),
            warc(B + "/empty.txt", http(b"", media_type="text/plain"), on("2008-04-01")),
            page(B + "/", "<title>B</title>", on("2008-04-01")),
            warc("http://static.a.example/a.css", http("p {}", media_type="text/css"), on("2008-04-01")),
            warc("http://scripts.example/a.js", http("f()", media_type="text/javascript"), on("2008-04-01")),
            warc("http://counter.example/hit", http(b"", 302, Location="//scripts.example/a.js"), on("2008-04-01")),
            page(
                "http://social.example/plugins/like.php?href=a.example", "<title>Social</title>Like", on("2008-04-01")
            ),
            page("http://ads.example/slot/7", "<title>Buy</title>", on("2008-04-01")),
            revisit(A + "/", "2008-09-01", HOME.encode()),
            revisit(A + "/missing", "2008-09-01", NOT_FOUND, status=404),
        ]
    ),
    "2008.cdx": line(A + "/", "2008-04-01", "text/html", 200, HOME.encode())
    + line(A + "/", "2008-09-01", "warc/revisit", "-", HOME.encode())
    + line(A + "/missing", "2008-09-01", "warc/revisit", "-", NOT_FOUND)
    + line(A + "/moved", "2008-10-01", "warc/revisit", "-", b"")
    + line(A + "/unheard-of", "2008-10-01", "warc/revisit", "-", b""),
    "2013.warc": warc(A + "/about", http(b"", 301, Location="/"), on("2013-02-01"))
    + page(A + "/news", "<title>News</title><p>Third", on("2013-02-01"))
    + page("http://social.example/", "<title>Social</title>", on("2013-02-01")),
    "2019.cdx": line(A + "/a.png", "2019-01-01", "image/png", 200, b"png"),
}


def build_decades(census):
    for name, content in FILES.items():
        (census.parent / name).write_bytes(content)
    options = ("--period", "month", "--title", TITLE, "--replay", REPLAY.removesuffix("/"))
    imported = webcensus("import", *FILES, "--census", census, *options, cwd=census.parent)
    (census.parent / "decades.txt").write_text(imported.stdout)
