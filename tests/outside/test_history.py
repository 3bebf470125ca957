"""The UK Web Archive's datasets for a real crawl of 2008, against counts made with warcio, lxml and Siegfried."""

from collections import Counter, defaultdict
from contextlib import suppress
from urllib.parse import urljoin, urlsplit

import lxml.html
import pygfried
import pytest
from warcio.archiveiterator import ArchiveIterator

from tests.support.commands import query, webcensus

CRAWL = "data/archives/heritrix-2008.warc.gz"


@pytest.fixture(scope="module")
def census(shared, tmp_path_factory):
    census = tmp_path_factory.mktemp("2008") / "census"
    webcensus("import", shared / CRAWL, (shared / CRAWL).with_name("heritrix-2008.cdx"), "--census", census)
    webcensus("export", "--census", census, "--format", "ukwa", "--to", census.parent / "ukwa")
    return census


@pytest.fixture(scope="module")
def successes(shared):
    """The URL, year, served type and content of each answer with status 200."""
    with (shared / CRAWL).open("rb") as file:
        return [
            (
                record.rec_headers["WARC-Target-URI"],
                record.rec_headers["WARC-Date"][:4],
                record.http_headers.get("Content-Type", "-").partition(";")[0].strip().lower(),
                record.content_stream().read(),
            )
            for record in ArchiveIterator(file)
            if record.rec_type == "response" and record.http_headers and record.http_headers.get_statuscode() == "200"
        ]


def counts_in(path):
    return {line.rpartition("\t")[0]: int(line.rpartition("\t")[2]) for line in path.read_text().splitlines()}


def test_host_links_equal_an_independent_count(census, successes):
    linking = defaultdict(set)
    for url, year, served_type, content in successes:
        if served_type == "text/html" and content.strip():
            page = lxml.html.document_fromstring(content)
            base = urljoin(url, next(iter(page.xpath("//base/@href")), ""))
            for reference in page.xpath("//a/@href | //area/@href | //frame/@src | //iframe/@src"):
                with suppress(ValueError):
                    target = urlsplit(urljoin(base, reference.strip()))
                    if target.scheme in ("http", "https", "ftp", "gopher") and target.hostname:
                        linking[f"{year}|{urlsplit(url).hostname}|{target.hostname.rstrip('.')}"].add(url)
    assert len(linking) > 100
    assert counts_in(census.parent / "ukwa/host-links.tsv") == {pair: len(urls) for pair, urls in linking.items()}


def test_the_format_profile_equals_an_independent_count(census, successes, tmp_path):
    expected = Counter()
    for _, year, served_type, content in successes:
        types = ["-", "-"]
        if content:
            (tmp_path / "whole").write_bytes(content)
            match = pygfried.identify(str(tmp_path / "whole"), detailed=True)["files"][0]["matches"][0]
            types = [match["mime"], match["mime"] + f"; version={match['version']}" * bool(match["version"])]
        expected["\t".join([served_type, *types, year])] += 1
    assert len(expected) > 15
    assert counts_in(census.parent / "ukwa/format-profile.tsv") == expected


def test_the_crawl_is_of_three_sites_and_of_the_images_of_two_others(census):
    sites = dict(query(census, "select site, is_resource_only from sites where is_resource_only or pages > 0"))
    own = dict.fromkeys(("archive.org", "deadlists.com", "hideout.com.br"), False)
    assert sites == own | dict.fromkeys(("amazon.com", "creativecommons.org"), True)
