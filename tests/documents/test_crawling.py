"""Documents in a live crawl."""

import gzip

from tests.support.commands import captures, crawl, latest, pages, webcensus
from tests.support.documents import DOCX, docx, endless_pdf
from tests.support.server import Answer, links
from webcensus.demo.documents import Pdf
from webcensus.web.limits import MIB

A = "http://a.example"


def pdf(*targets, media_type="application/pdf", **headers):
    return Answer(Pdf(("words",), links=targets).body, media_type=media_type, headers=headers)


def cached(answer):
    answer.headers["ETag"] = '"1"'
    return lambda hit: Answer(status=304) if hit.headers.get("If-None-Match") == '"1"' else answer


def states(census):
    return {url[len(A) :]: row["document_state"] for url, row in latest(census).items() if row["document_state"]}


def test_documents_are_read_their_links_followed_and_a_refresh_downloads_none_again(web):
    sent = []

    def endless(start):
        yield start
        while not sent.append(1):
            yield bytes(MIB)

    packed = gzip.compress(Pdf(("words",), links=("/by-packed",)).body)
    files = {
        "/a.pdf": cached(pdf("/by-pdf", "/b.docx", "/dead")),
        "/b.docx": Answer(docx("words", "/by-docx"), media_type=DOCX),
        "/as-html": pdf("/by-html", media_type="text/html"),
        "/packed": Answer(packed, media_type="binary/octet-stream", headers={"Content-Encoding": "gzip"}),
        "/closed.pdf": pdf("/unfollowed", **{"X-Robots-Tag": "nofollow"}),
        "/hangs.pdf": cached(Answer(endless_pdf(), media_type="application/pdf")),
        "/huge.pdf": Answer(lambda: endless(b"%PDF-1.4"), 200, {"Content-Length": 4000 * MIB}, "application/pdf"),
        "/endless.pdf": Answer(lambda: endless(b"%PDF-1.4"), media_type="application/pdf"),
        "/disk.iso": Answer(lambda: endless(bytes(99)), media_type="application/octet-stream"),
    }
    found = ["/by-pdf", "/by-docx", "/by-html", "/by-packed"]
    web.routes = {A + path: answer for path, answer in files.items()} | {A + path: path for path in found}
    web.routes[A + "/"] = links(*files.keys() - {"/b.docx"})
    crawl(web, A, max_pages=1, settings={"CENSUS_PARSE_SECONDS": 3})
    crawl(web, settings={"CENSUS_PARSE_SECONDS": 3})
    read = dict.fromkeys(["/a.pdf", "/b.docx", "/as-html", "/packed", "/closed.pdf"], "read")
    unread = {"/hangs.pdf": "too_complex", "/huge.pdf": "too_large", "/endless.pdf": "too_large"}
    assert states(web.census) == read | unread
    assert pages(web.census) == {A + path for path in ["/", *found]}
    assert {row["outcome"] for url, row in latest(web.census).items() if url[len(A) :] in files} == {"ok"}
    assert (A + "/dead" in web.asked, A + "/unfollowed" in web.asked) == (True, False)
    assert len(sent) < 200

    crawl(web, spider="refresh")
    assert states(web.census) == read | unread | {"/a.pdf": "unchanged", "/hangs.pdf": "unchanged"}
    assert {row["url"] for row in captures(web.census) if row["round"] == 2 and row["is_page"]} == pages(web.census)
    assert "Pages:    5 on" in webcensus("status", "--census", web.census).stdout


def test_no_documents_stays_with_the_census_until_it_is_taken_back(web):
    web.routes = {A + "/": links("/a.pdf", "/as-html"), A + "/a.pdf": cached(pdf("/behind")), A + "/behind": "found"}
    web.routes[A + "/as-html"] = pdf("/behind", media_type="text/html")
    web.write_names()
    quick = ["--census", web.census, "--no-build", "--delay", 0, "--allow-network", "127.0.0.0/8"]
    webcensus("crawl", A, "--no-documents", *quick)
    crawl(web, spider="refresh")
    assert (states(web.census), pages(web.census)) == ({}, {A + "/"})
    webcensus("crawl", "--documents", *quick)
    crawl(web, spider="refresh")
    assert (states(web.census), pages(web.census)) == ({"/a.pdf": "read", "/as-html": "read"}, {A + "/", A + "/behind"})


def test_documents_that_link_to_each_other_without_end_stop_at_the_sites_cap(web):
    web.routes = {A + "/": links("/0"), A + "/*": lambda hit: pdf(hit.url + "0", hit.url + "1")}
    crawl(web, A, max_pages_per_site=4)
    assert sorted(states(web.census).values()) == ["read"] * 4 + ["site_cap"] * 5
