"""Common Crawl's WAT, WET and index, and real answers of the Wayback Machine."""

import gzip
import json

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
from warcio.archiveiterator import ArchiveIterator

from tests.support.commands import captures, webcensus

ESCOPETE = "https://an.wikipedia.org/wiki/Escopete"


def imported(path, census, status=0):
    told = webcensus("import", path, "--census", census, "--no-build", status=status).stderr
    return captures(census), told


@pytest.mark.parametrize(
    ("name", "is_a_row"),
    [
        ("commoncrawl-index-answer.jsonl", lambda line: line.startswith("{")),
        ("wayback-answer-with-resume-key.cdx", lambda line: " " in line),
        ("wayback-answer.json", lambda line: "http://" in line),
    ],
)
def test_every_row_of_a_servers_answer_is_imported(shared, tmp_path, name, is_a_row):
    rows = sum(map(is_a_row, (shared / "data/derived" / name).read_text().splitlines()))
    assert (
        f"Read {rows:,} records: {rows:,} imported, 0 skipped." in imported(shared / "data/derived" / name, tmp_path)[1]
    )


def test_the_wet_gives_its_text_under_the_id_of_its_warcs_record(shared, tmp_path):
    path = shared / "data/derived/commoncrawl-2024.warc.wet.gz"
    with path.open("rb") as file:
        [text] = [each.content_stream().read() for each in ArchiveIterator(file) if each.rec_type == "conversion"]
    [row], _ = imported(path, tmp_path / "wet")
    [whole], _ = imported(shared / "data/archives/commoncrawl-2024.warc.gz", tmp_path / "warc")
    assert (row["url"], row["text"].split()) == (ESCOPETE, text.decode().split())
    assert (row["record_id"], row["fetched_at"]) == (whole["record_id"], whole["fetched_at"])


def test_the_wat_describes_only_a_request_and_so_lands_nothing(shared, tmp_path):
    path = shared / "data/derived/commoncrawl-2024.warc.wat.gz"
    assert b"HTTP-Response-Metadata" not in gzip.decompress(path.read_bytes())
    assert "2 x crawler bookkeeping" in imported(path, tmp_path, status=2)[1]


def test_an_index_with_common_crawls_own_columns_gives_what_its_server_does(shared, tmp_path):
    answer = shared / "data/derived/commoncrawl-index-answer.jsonl"
    lines = list(map(json.loads, answer.read_text().splitlines()))
    types = {"string": pa.string(), "integer": pa.int32(), "short": pa.int16()}
    columns = {}
    for field in json.loads((shared / "data/derived/commoncrawl-index-schema.json").read_text())["fields"]:
        name = "timestamp" if field["name"] == "fetch_time" else field["metadata"].get("fromCDX")
        values = pa.array([line.get(name) for line in lines], pa.string())
        is_time = field["type"] == "timestamp"
        columns[field["name"]] = (
            pc.strptime(values, "%Y%m%d%H%M%S", "ms") if is_time else values.cast(types[field["type"]])
        )
    pq.write_table(pa.table(columns), tmp_path / "part.parquet")
    same = ("capture_id", "url", "fetched_at", "status", "media_type", "archive_file", "archive_offset")
    from_parquet, from_answer = (
        [[row[name] for name in same] for row in imported(path, tmp_path / path.suffix[1:])[0]]
        for path in (tmp_path / "part.parquet", answer)
    )
    assert from_parquet == from_answer != []
