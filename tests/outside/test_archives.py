"""Real archives, written by several tools between 2008 and 2024."""

import pytest
from warcio.archiveiterator import ArchiveIterator

from tests.support.commands import captures, query, webcensus

PAGE = "url is_page title text words links bytes charset fetched_at".split()  # noqa: SIM905


@pytest.fixture(scope="module")
def everything(shared, tmp_path_factory):
    census = tmp_path_factory.mktemp("archives")
    told = webcensus("import", shared / "data/archives", "--census", census, status=3).stderr
    assert "clipped.warc.gz at offset 0" in told
    return census


def test_every_file_imports_and_only_the_clipped_one_is_damaged(shared, everything):
    counts = query(everything, "select split_part(file, '/', 1), damaged, imported > 0, is_finished from imports")
    assert sorted(counts) == [
        (path.name, path.name.startswith("clipped"), not path.name.startswith("clipped"), True)
        for path in sorted((shared / "data/archives").iterdir())
    ]


def test_as_many_records_are_read_as_warcio_finds(shared, everything):
    for name, records in query(everything, "select file, records_read from imports where file like '%arc%'"):
        if "/" not in name:
            with (shared / "data/archives" / name).open("rb") as file:
                assert records == sum(1 for _ in ArchiveIterator(file)), name


def test_every_revisit_resolves_and_every_page_is_read(everything):
    assert query(everything, "select count(*) from fetches where is_revisit")[0][0] >= 5
    assert query(everything, "from fetches where outcome in ('unresolved_revisit', 'unreadable')") == []
    assert query(everything, "select url from pages where text is null or contains(text, chr(0))") == []


def test_the_2008_crawl_is_the_same_from_its_warc_its_arc_and_its_cdx(shared, tmp_path):
    found = {}
    for ending in ("warc.gz", "arc.gz", "cdx"):
        webcensus(
            "import", shared / f"data/archives/heritrix-2008.{ending}", "--census", tmp_path / ending, "--no-build"
        )
        found[ending] = captures(tmp_path / ending)
    html = [
        sorted(
            (row["url"], row["fetched_at"]) for row in rows if (row["status"], row["media_type"]) == (200, "text/html")
        )
        for rows in found.values()
    ]
    assert html[0] == html[1] == html[2]
    assert len(html[0]) == 94
    from_warc, from_arc = ([[row[name] for name in PAGE] for row in found[ending]] for ending in ("warc.gz", "arc.gz"))
    assert from_warc == from_arc
    languages = [row["detected_language"] for row in found["warc.gz"] if row["is_page"] and row["words"] >= 20]
    assert len(languages) > 50
    assert languages.count("en") >= 0.9 * len(languages)
