"""Memento, replay and the CDX API, against a real archive server."""

import gzip
import json
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

import pytest

from tests.support.archives import page
from tests.support.commands import captures, crawl, environment_with, query, run, until, webcensus
from tests.support.server import Answer, links, redirect
from webcensus.report.exports.cdx import write_cdx
from webcensus.store.census import Census
from webcensus.store.publish import open_published
from webcensus.web.surt import surt_of
from webcensus.web.urls import absolute_url

LOST = "http://a.example/lost?id=7"
CHUNKED = {"Transfer-Encoding": "chunked"}


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    return environment_with(tmp_path_factory.mktemp("pywb"), "pywb", "setuptools<80")


@contextmanager
def pywb_in(folder, programs):
    """Yields its port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def is_up():
        assert pywb.poll() is None
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True
        return False

    with subprocess.Popen([programs / "wayback", "--bind", "127.0.0.1", "--port", str(port)], cwd=folder) as pywb:
        try:
            until(is_up)
            yield port
        finally:
            pywb.kill()


def test_pywb_says_which_urls_it_holds_and_the_nearest_copy(web, tmp_path, programs):
    copies = [page(LOST, f"<p>As of {year}", f"{year}-06-01T00:00:00Z") for year in (2005, 2011, 2019)]
    (tmp_path / "old.warc").write_bytes(b"".join(copies))
    run([programs / "wb-manager", "init", "old"], cwd=tmp_path)
    run([programs / "wb-manager", "add", "old", "old.warc"], cwd=tmp_path)
    (tmp_path / "list.csv").write_text(f"url,year\n{LOST},2012\nhttp://a.example/never-archived,2012\n")
    web.routes["http://a.example/"] = "home"
    with pywb_in(tmp_path, programs) as port:
        crawl(web, spider="rot", file=tmp_path / "list.csv", memento=f"http://127.0.0.1:{port}/old/timemap/link/")
    webcensus("build", "--census", web.census)
    assert dict(query(web.census, "select url, copies from mementos")) == {
        LOST: 3,
        "http://a.example/never-archived": 0,
    }
    [(nearest,)] = query(web.census, "select memento_url from rot_checks where url = ?", LOST)
    assert nearest.startswith(f"http://127.0.0.1:{port}/old/20110601000000")


def test_pywb_replays_our_warcs_through_our_cdx_and_a_304_as_its_page(web, tmp_path, programs):
    urls = [f"http://www.a.example/{path}" for path in ("Tagged", "b/?z=1&A=%7E2", "caf%C3%A9%20x", "chunked")]
    bodies = {url: f"<title>Page {number}</title>" for number, url in enumerate(urls)}
    web.routes = bodies | {
        "http://www.a.example/": links(*urls, "old"),
        "http://www.a.example/old": redirect(urls[0], 301),
        urls[0]: lambda hit: Answer(status=304) if "If-None-Match" in hit.headers else tagged,
        urls[3]: Answer(lambda: [b"15\r\n" + bodies[urls[3]].encode() + b"\r\n0\r\n\r\n"], headers=CHUNKED),
    }
    tagged = Answer(bodies[urls[0]], headers={"ETag": '"1"'})
    crawl(web, "http://www.a.example/", warc="true")
    crawl(web, spider="refresh", delay=0.2)
    webcensus("build", "--census", web.census)
    shutil.copytree(web.census / "warc", tmp_path / "collections/ours/archive")
    with open_published(Census(web.census)) as warehouse:
        write_cdx(warehouse, tmp_path / "collections/ours/indexes")
    fetches = query(web.census, "select url, fetched_at, status from fetches where kind = 'content'")
    assert {status for *_, status in fetches} == {200, 301, 304}
    with pywb_in(tmp_path, programs) as port:
        for url, fetched_at, status in fetches:
            connection = HTTPConnection("127.0.0.1", port)
            connection.request("GET", f"/ours/{fetched_at:%Y%m%d%H%M%S}id_/{url}")
            answer = connection.getresponse()
            assert answer.status == (301 if status == 301 else 200), url
            assert url not in bodies or answer.read().decode() == bodies[url]
            assert f"{fetched_at:%H:%M:%S}" in answer.getheader("Memento-Datetime")
            connection.close()


ODD_URLS = """
    http://www2.A.example:8080/A//b/%2e%2E/c/?B=1&a=2&a&a= http://a.example/? http://127.0.0.1:81/x/ http://[::1]:81/
    https://a.example:80/ ftp://a.example:2121/x gopher://a.example:70/1 http://a.example/%2525%20é?q=%23%41+b
    http://a.example/(S(abcdefghijklmnopqrstuvwx))/a.aspx http://a.example/?cfid=1&cftoken=2&z http://www.www.a.example./
    http://a.example/?x=1&PHPSESSID=0123456789abcdef0123456789abcdef http://a.example/a%2F..%2F..%2Fb http://www.com/
"""


def test_our_keys_are_pywbs(shared, programs):
    lines = (shared / "data/archives/heritrix-2008.cdx").read_text().splitlines()
    urls = list(map(absolute_url, [*ODD_URLS.split(), *(line.split()[2] for line in lines if "://" in line)]))
    script = (
        "import sys; from pywb.utils.canonicalize import canonicalize as c; print(*map(c, sys.stdin.read().split()))"
    )
    assert list(map(surt_of, urls)) == run([programs / "python", "-c", script], input=" ".join(urls)).stdout.split()


def write_zipnum(lines, folder, size=20):
    """The index that pywb pages: gzip members of some lines each, and a summary of where each begins."""
    folder.mkdir()
    summary, packed = [], b""
    for number, start in enumerate(range(0, len(lines), size), 1):
        member = gzip.compress("".join(lines[start : start + size]).encode())
        summary.append(f"{' '.join(lines[start].split()[:2])}\tpart\t{len(packed)}\t{len(member)}\t{number}\n")
        packed += member
    (folder / "part.gz").write_bytes(packed)
    (folder / "index.idx").write_text("".join(summary))
    (folder / "index.loc").write_text(f"part\t{folder / 'part.gz'}\n")


def test_the_whole_of_a_collection_is_read_over_the_cdx_api_with_pages_or_without(shared, tmp_path, programs):
    run([programs / "wb-manager", "init", "plain"], cwd=tmp_path)
    run([programs / "wb-manager", "add", "plain", shared / "data/archives/heritrix-2008.warc.gz"], cwd=tmp_path)
    lines = (tmp_path / "collections/plain/indexes/index.cdxj").read_text().splitlines(keepends=True)
    write_zipnum(lines, tmp_path / "zipnum")
    paged = {"index": {"type": "zipnum", "path": str(tmp_path / "zipnum/index.idx"), "max_blocks": 2}}
    (tmp_path / "config.yaml").write_text(json.dumps({"collections": {"paged": paged | {"archive_paths": "."}}}))
    held = [json.loads(line.split(" ", 2)[2]) for line in lines if line.startswith(("org,archive)", "org,archive,"))]
    offsets = {int(each["offset"]) for each in held if each["mime"] != "text/anvl"}
    assert len(offsets) > 200
    with pywb_in(tmp_path, programs) as port:
        for name in ("paged", "plain"):
            census, server = tmp_path / name, f"http://127.0.0.1:{port}/{name}/cdx"
            options = ["--within", "archive.org", "--delay", "0", "--census", census, "--no-build"]
            webcensus("import", "--cdx-server", server, *options)
            assert {row["archive_offset"] for row in captures(census)} == offsets
            requests = [row for row in captures(census, "probes") if row["kind"] == "index"]
            assert len(requests) > 5 if name == "paged" else len(requests) == 1
