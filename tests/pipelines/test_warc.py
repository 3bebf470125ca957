import gzip
import sys

from warcio.archiveiterator import ArchiveIterator

from tests.support.archives import digest
from tests.support.commands import captures, crawl, latest, run, webcensus
from tests.support.server import Answer, links, redirect, text

SAME = "outcome status redirect_to is_page title text words links bytes body fetched_at server address kind".split()  # noqa: SIM905


def fields_at(path, offset):
    with path.open("rb") as file:
        file.seek(offset)
        return dict(next(ArchiveIterator(file)).rec_headers.headers)


def test_a_crawls_warc_is_standard_keeps_no_secret_and_imports_to_the_same_rows(web, tmp_path):
    chunks = [b"5\r\n<p>in\r\n", b"7\r\n pieces\r\n", b"0\r\n\r\n"]
    web.routes = {
        "http://a.example/robots.txt": text("Sitemap: http://a.example/map.txt"),
        "http://a.example/map.txt": text("http://a.example/orphan"),
        "http://a.example/orphan": Answer("<title>Orphan é</title>", headers={"ETag": '"1"', "Server": "Servé"}),
        "http://a.example/": Answer(
            links("old", "packed", "chunked", "a.png", "no"), headers={"Set-Cookie": "s=token"}
        ),
        "http://a.example/old": redirect("/"),
        "http://a.example/packed": Answer(gzip.compress(b"<p>packed"), headers={"Content-Encoding": "gzip"}),
        "http://a.example/chunked": Answer(lambda: chunks, headers={"Transfer-Encoding": "chunked"}),
        "http://a.example/a.png": Answer(bytes(5000), media_type="image/png"),
    }
    crawl(web, "http://ann:secret@a.example/", warc="true")
    [first] = (web.census / "warc").iterdir()
    webcensus("import", first, "--census", tmp_path / "again", "--no-build")
    crawled, imported = latest(web.census), latest(tmp_path / "again")
    assert {url: [row[name] for name in SAME] for url, row in imported.items()} == {
        url: [row[name] for name in SAME] for url, row in crawled.items()
    }

    web.routes["http://a.example/orphan"] = Answer(status=304)
    crawl(web, "http://ann:secret@a.example/", spider="refresh")
    files = sorted((web.census / "warc").iterdir())
    assert "failed" not in run([sys.executable, "-m", "warcio.cli", "check", "-v", *files]).stdout
    with files[1].open("rb") as file:
        kinds = [(record.rec_headers.protocol, record.rec_type) for record in ArchiveIterator(file)]
    assert set(kinds) == {("WARC/1.1", kind) for kind in ("warcinfo", "request", "response", "revisit", "metadata")}
    for row in captures(web.census):
        fields = fields_at(web.census / "warc" / row["archive_file"], row["archive_offset"])
        assert (fields["WARC-Target-URI"], fields["WARC-Record-ID"]) == (row["url"], f"<{row['record_id']}>")
    original, repeat = crawled["http://a.example/orphan"], latest(web.census)["http://a.example/orphan"]
    fields = fields_at(files[1], repeat["archive_offset"])
    assert (fields["WARC-Refers-To"], fields["Content-Length"]) == (f"<{original['record_id']}>", "0")
    assert (
        fields["WARC-Payload-Digest"]
        == f"sha1:{repeat['payload_digest']}"
        == digest("<title>Orphan é</title>".encode())
    )
    assert crawled["http://a.example/a.png"]["payload_digest"] is None
    written = gzip.decompress(first.read_bytes())
    assert [secret for secret in (b"secret", b"Authorization", b"token") if secret in written] == []


def test_a_page_that_no_warc_holds_yet_is_fetched_whole(web):
    web.routes["http://a.example/"] = Answer("<title>Home</title>", headers={"ETag": '"1"'})
    crawl(web, "http://a.example/")
    crawl(web, warc="true")
    crawl(web, spider="refresh")
    crawl(web, spider="refresh")
    asked = [hit.headers.get("If-None-Match") for hit in web.hits if hit.url == "http://a.example/"]
    assert asked == [None, None, '"1"']
