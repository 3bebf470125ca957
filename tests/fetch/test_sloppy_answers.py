"""`tests/outside/test_chromium_reads.py` puts the same tables to Chromium."""

from collections import Counter

import pytest

from tests.support.commands import ROOT, latest, run, spider_command
from tests.support.sloppy import BODY, CUT, PLAIN, REFUSED, SHOWN, serving_bytes, with_header

PAST_OUR_LIMITS = {
    "too-many": with_header(b"X: 1\r\n" * 500 + b"X: 1"),
    "too-long": with_header(b"X: " + b"x" * 70_000),
}
LINKING = PLAIN[0].replace(b"<title>shown</title>", b"<a href=/plain>a</a>")
TRAILING = {"trailing": [LINKING, b"\n<!-- made in 0.02 s -->"], "linking": [LINKING]}
ANSWERS = SHOWN | CUT | REFUSED | PAST_OUR_LIMITS | TRAILING


@pytest.fixture(scope="module")
def crawled(tmp_path_factory):
    census = tmp_path_factory.mktemp("sloppy")
    with serving_bytes(ANSWERS) as server:
        (census / "names.txt").write_text("".join(f"{name}.example 127.0.0.1 {server.port}\n" for name in ANSWERS))
        seeds = [f"http://{name}.example/" for name in ANSWERS]
        run(spider_command(census, *seeds, settings={"CENSUS_RETRY_WAITS": "0.1"}), cwd=ROOT)
    return latest(census), server.log


def last_row(crawled, name):
    row = crawled[0][f"http://{name}.example/"]
    return crawled[0][row["redirect_to"]] if row["redirect_to"] else row


def test_what_chromium_shows_is_read_whole(crawled):
    found = {name: (last_row(crawled, name)["outcome"], last_row(crawled, name)["body"]) for name in SHOWN}
    assert found == dict.fromkeys(SHOWN, ("ok", BODY))


def test_a_part_of_a_page_is_kept_and_marked(crawled):
    rows = {name: last_row(crawled, name) for name in CUT}
    found = {name: (row["outcome"], row["is_truncated"], row["title"]) for name, row in rows.items()}
    assert found == dict.fromkeys(CUT, ("partial_body", True, "shown"))


def test_the_rest_is_no_page(crawled):
    found = {name: last_row(crawled, name)["outcome"] for name in REFUSED | PAST_OUR_LIMITS}
    assert found == dict.fromkeys(found, "bad_answer") | {"nothing": "connection_lost", "not-gzip": "unreadable"}


def test_a_connection_is_used_again_and_what_trails_an_answer_spoils_no_other(crawled):
    rows, log = crawled
    assert rows["http://trailing.example/plain"]["body"] == BODY
    assert set(Counter(head for _, head in log if b"Host: trailing." in head).values()) == {1}
    clients = [client for client, head in log if b"Host: linking." in head]
    assert len(set(clients)) < len(clients)
