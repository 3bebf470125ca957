import json
import re
from ipaddress import ip_network

from w3lib.encoding import resolve_encoding

from webcensus.web.addresses import is_special
from webcensus.web.page import read_html
from webcensus.web.robots import rules_from
from webcensus.web.sites import registrable_domain
from webcensus.web.urls import absolute_url, host_of

# Each exception is a case that must still differ, so the list cannot go stale.
ENCODING_EXCEPTIONS = {
    ("encoding-1", 11): "w3lib accepts a space after Content-Type, and so uses the charset the author named",
    ("encoding-1", 12): "the same, with the attributes in the other order",
    ("encoding-1", 54): "w3lib does not look for a meta tag inside a script",
    ("encoding-1", 55): "the same, in a script of type text/plain",
    ("encoding-1", 56): "the same, in a style element",
    ("encoding-2", 4): "w3lib believes a meta tag that the end of the file cuts off",
    ("encoding-2", 10): "w3lib misses a charset in quotes inside `content`; real UTF-8 is still recognised",
}


def expected_url(case):
    """The standard's answer, less the fragment and credentials, which a census never keeps."""
    if case.get("failure"):
        return None
    href = case["href"].partition("#")[0]
    password = f":{case['password']}" if case["password"] else ""
    if case["username"] or password:
        return href.replace(f"//{case['username']}{password}@", "//", 1)
    return href


def test_urls_are_read_as_web_platform_tests_say(shared):
    cases = [c for c in json.loads((shared / "data/conformance/urls.json").read_text()) if isinstance(c, dict)]
    wrong = {c["input"] for c in cases if absolute_url(c["input"], c["base"]) != expected_url(c)}
    assert len(cases) > 800
    assert wrong == set()


def test_registrable_domains_are_those_of_the_public_suffix_list(shared):
    def as_fetched(name):
        return None if name == "null" else host_of(absolute_url(f"http://{name}/"))

    lines = (shared / "data/conformance/public-suffix.txt").read_text().splitlines()
    cases = [line.split() for line in lines if line and not line.startswith(("//", "null"))]
    assert len(cases) > 70
    assert [(host, registrable_domain(as_fetched(host))) for host, _ in cases] == [
        (host, as_fetched(domain)) for host, domain in cases
    ]


def test_pages_are_decoded_as_html5lib_tests_say(shared):
    wrong, cases = set(), 0
    for path in (shared / "data/conformance").glob("encoding-*.dat"):
        found = re.findall(rb"#data\n(.*?)\n#encoding\n(\S+)", path.read_bytes(), re.S)
        for number, (body, name) in enumerate(found):
            cases += 1
            assert read_html(body, None, "http://a.example/").charset
            # Most cases are pure ASCII, which every default reads alike; a line in windows-1252 tells them apart.
            marked = body + "\nDéjà vu à la fenêtre".encode("cp1252") if body.isascii() else body
            if read_html(marked, None, "http://a.example/").charset != resolve_encoding(name.decode()):
                wrong.add((path.stem, number))
    assert cases > 80
    assert wrong == set(ENCODING_EXCEPTIONS)


def test_robots_rules_are_read_as_rfc_9309_says(shared):
    cases = [json.loads(line) for line in (shared / "data/conformance/robots.jsonl").read_text().split("\n") if line]
    wrong = [
        case
        for case in cases
        if rules_from(case["robots"].encode(), "http://a.example/robots.txt", case["agent"]).allows(
            absolute_url(case["url"])
        )
        != case["allowed"]
    ]
    assert len(cases) == 118
    assert wrong == []


def test_the_guard_knows_every_block_of_ianas_special_purpose_registry(shared):
    blocks = re.findall(r"\d+\.\d+\.\d+\.\d+/\d+", (shared / "data/lists/iana-ipv4-special.csv").read_text())
    assert len(blocks) > 20
    assert [
        block for block in map(ip_network, blocks) if not is_special(str(block[0])) & is_special(str(block[-1]))
    ] == []
