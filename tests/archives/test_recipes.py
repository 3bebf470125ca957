"""The manual's two recipes, as written, in one census that also holds a WAT and a WET."""

import csv
import json
import random
import re
import shlex

import pytest
from warcio.archiveiterator import ArchiveIterator

from tests.support.archives import anchors, digest, http, page, warc, wat, wet
from tests.support.cdx_servers import row, wayback
from tests.support.commands import ROOT, captures, pages, query, webcensus
from tests.support.nginx import nginx_with
from tests.support.server import links, serving_routes
from webcensus.report.exports.redirects import Redirect, nginx_map

MANUAL = (ROOT / "docs/archive-recipes.md").read_text()
CRAWL, IMPORT, EXPORT_MISSED, RESCUE, ROT, EXPORT_REDIRECTS = re.findall(r"^webcensus (.*)", MANUAL, re.M)
[NGINX] = re.findall(r"```nginx\n(.*?)```", MANUAL, re.S)
A, D, SERVER = "http://a.example", "http://derived.example", "http://archive.example/cdx"
REPLAY = "https://web.archive.org/web/"


def article(name):
    words = random.Random(name).choices(
        [f"word{letter}{other}" for letter in "abcdefgh" for other in "ijklmnop"], k=300
    )
    return f"<title>{name}</title><article><p>{' '.join(words)}</p></article>"


ROUTES = {f"{A}/{name}": article(name) for name in ("kept", "missed", "failed", "news/moved")}
ROUTES[A + "/"] = "<title>Home</title>" + links(*ROUTES, "lost")
ROUTES[SERVER + "?*"] = wayback(
    [
        row("https://www.a.example/"),
        row(A + "/kept"),
        row(A + "/failed", status="503"),
        row(A + "/lost", "20090101000000"),
        row(A + "/lost", "20110101000000"),
        row(A + "/lost", "20110202000000", "404"),
    ]
)
WHOLE = "<title>Whole</title>From the WARC" + links("linked")
FILES = {
    "old.warc": page(A + "/old/moved.html", article("news/moved")),
    "d.warc": warc(D + "/whole", http(WHOLE), Record_ID="<urn:1>")
    + warc(D + "/mirror/", http(), kind="revisit", Payload_Digest=digest(WHOLE.encode())),
    "d.wat": wat(D + "/whole", {"Links": anchors("linked")}, Record_ID="<urn:1>", Payload_Digest=digest(WHOLE.encode()))
    + wat(D + "/both", {"Head": {"Title": "Both"}, "Links": anchors("whole", "http://cited.example/")})
    + wat("http://links.example/", {"Head": {"Title": "Links"}, "Links": anchors(D + "/both")}),
    "d.wet": wet(D + "/whole", "From the WET", "2010-06-02T00:00:00Z", Refers_To="<urn:1>")
    + wet(D + "/both", "Text of both")
    + wet("http://text.example/", "Only a xylophone"),
    "d.cdx": f"k 20101231000000 {D}/both text/html 200 - 9\n".encode(),
}


def follow(command, census, *more):
    """With stand-ins for the servers, and without the waiting."""
    command = command.replace("https://web.archive.org/cdx/search/cdx", SERVER).replace("https://a.", "http://a.")
    arguments = shlex.split(command)
    pace = ["--delay", "0", "--allow-network", "127.0.0.0/8", "--no-build"] * (arguments[0] != "export")
    return webcensus(*arguments, *pace, *more, cwd=census.parent, env={"WEBCENSUS_CENSUS": str(census)})


def gather(folder):
    folder.mkdir()
    for name, content in FILES.items():
        (folder / name).write_bytes(content)
    with serving_routes(census := folder / "census") as web:
        web.routes = ROUTES
        web.write_names()
        follow(CRAWL, census)
        follow(IMPORT, census, "old.warc")
        follow(ROT, census)
    webcensus("import", *list(FILES)[1:], "--census", census, cwd=folder)


@pytest.fixture(scope="module")
def census(once):
    return once(gather, "recipes") / "census"


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_what_the_archives_missed_is_a_seed_list(census):
    follow(EXPORT_MISSED, census)
    missed = {A + "/missed", A + "/failed", A + "/news/moved"}
    assert {each["url"] for each in rows_of(census.parent / "missed/unarchived_pages.csv")} == missed
    with serving_routes(census.parent / "rescued") as web:
        web.routes = ROUTES
        web.write_names()
        follow(RESCUE, census)
    assert pages(web.census) == missed
    assert list(web.census.glob("warc/*.warc.gz"))


def test_dead_urls_lead_to_their_content_or_else_to_a_copy(census):
    follow(EXPORT_REDIRECTS, census, "--site", "a.example")
    targets = {A + "/lost": f"{REPLAY}20110101000000/{A}/lost", A + "/old/moved.html": A + "/news/moved"}
    found = [
        (each["url"], each["target"], each["basis"]) for each in rows_of(census.parent / "redirects/redirects.csv")
    ]
    assert [each for each in found if each[0].startswith(A)] == [
        (*pair, basis) for pair, basis in zip(targets.items(), ("copy", "found_at"), strict=True)
    ]
    with nginx_with(census.parent, NGINX) as ask:
        assert {url: ask(url) for url in targets} == {url: (302, target) for url, target in targets.items()}
        assert ask(A + "/kept") == ask("http://b.example/lost") == (404, None)


def test_urls_stay_text_in_nginx(tmp_path):
    odd = ["$host", "${uri}", "a;b", "a'b", "?\\", '?";}', "?{}", "(a|b)+.*", "?\\E$", "%0d%0aX:1", "default", "~*"]
    targets = {f"{A}/{each}": f"https://b.example/{each}" for each in (*odd, "About", "x" * 3000)}
    unusable = {A + "/self": "https://a.example/self", A + "/alive": A, "ftp://a.example/": A, A + "/." * 2000: A}
    text, unmapped = nginx_map(
        [Redirect(*pair, "found_at", "not_found", 0) for pair in (targets | unusable).items()],
        ["https://a.example/alive"],
    )
    (tmp_path / "redirects").mkdir()
    (tmp_path / "redirects/redirects.map").write_text(text)
    assert unmapped == len(unusable)
    with nginx_with(tmp_path, NGINX) as ask:
        assert {url: ask(url)[1] for url in targets} == targets
        others = [f"{A}/{each}" for each in ("about", "About2", "ab", "self", "alive")] + ["http://aXexample/About"]
        assert [url for url in others if ask(url)[1]] == []


def test_a_wat_and_a_wet_add_nothing_to_their_warc_and_join_each_other(census):
    columns = "url, title, text, words, links, images, bytes, is_truncated"
    assert query(
        census, f"select {columns} from pages where site != 'a.example' and url not like '%/mirror/' order by url"
    ) == [
        (D + "/both", "Both", "Text of both", 3, 2, None, 1234, None),
        (D + "/whole", "Whole", "From the WARClink", 4, 1, 0, len(WHOLE), False),
        ("http://links.example/", "Links", None, None, 1, None, 1234, None),
        ("http://text.example/", None, "Only a xylophone", 3, None, None, None, None),
    ]
    fetches = "select count(*) from fetches where url = ? and not is_indexed or url = ? and month(fetched_at) = 6"
    assert query(census, fetches, D + "/whole", D + "/whole") == query(census, fetches, "", D + "/both") == [(1,)]
    assert query(census, "select site, out_sites from sites where site similar to '(links|text).*' order by site") == [
        ("links.example", 1),
        ("text.example", None),
    ]
    assert query(census, "select format from imports where file like 'd.w%' order by file") == [
        ("warc",),
        ("wat",),
        ("wet",),
    ]
    assert "text.example" in webcensus("search", "xylophone", "--census", census).stdout


def test_our_wat_is_read_by_warcio_and_imports_to_the_same_links(census, tmp_path):
    webcensus("export", "--format", "wat", "--to", tmp_path / "out.wat.gz", "--census", census)
    with (tmp_path / "out.wat.gz").open("rb") as file:
        records = [
            (each.rec_type, each.content_stream().read()) for each in ArchiveIterator(file, check_digests="raise")
        ]
    assert [kind for kind, _ in records] == ["warcinfo"] + ["metadata"] * (len(records) - 1)
    described = [json.loads(block)["Envelope"]["WARC-Header-Metadata"]["WARC-Target-URI"] for _, block in records[1:]]
    assert described.count(D + "/whole") == 1
    webcensus("import", tmp_path / "out.wat.gz", "--census", tmp_path / "again", "--no-build")
    again = [
        (each["url"], position, link["url"], link["anchor"], link["kind"])
        for each in captures(tmp_path / "again")
        for position, link in enumerate(each["links"], 1)
    ]
    assert sorted(again) == query(census, "select * exclude (is_from_live_search) from links order by all")
    assert (D + "/mirror/", 1, D + "/mirror/linked", "link", "a") in again
