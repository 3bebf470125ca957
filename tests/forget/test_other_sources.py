"""`forget` on what did not come from a crawl or a plain WARC: folders, packages, samples and an older census."""

import json
import tarfile
import zipfile

import pyarrow.parquet as pq
import pytest

from tests.support import archives
from tests.support.commands import captures, webcensus
from tests.support.forgetting import SECRET, WORD, files_holding
from tests.support.stored_census import STORED
from webcensus.estimate.rows import WITHIN, SampledPage, land_list
from webcensus.store.census import Census
from webcensus.store.receipts import drop_receipt
from webcensus.store.rows import Capture, Kind
from webcensus.store.runs import Run
from webcensus.web.outcomes import Outcome

KEPT = "http://a.example/"


def do(command, census, *arguments, **more):
    return webcensus(command, *arguments, "--census", census, "--no-build", **more)


def source(kind, folder, url, word):
    """Of one name, whatever it holds."""
    (folder / "crawl").mkdir(parents=True)
    warc = folder / f"crawl/{word}.warc"
    warc.write_bytes(archives.page(url, f"<p>{word}"))
    if kind == "package":
        with zipfile.ZipFile(folder / "crawl.wacz", "w") as package:
            package.write(warc, "archive/data.warc")
        return folder / "crawl.wacz"
    if kind == "census":
        do("import", folder / "census", warc)
        return folder / "census"
    return warc.parent


@pytest.mark.parametrize("kind", ["census", "package", "folder"])
def test_whatever_was_imported_by_a_path_is_forgotten_and_let_in_again_by_it(tmp_path, kind):
    census = tmp_path / "ours"
    kept, secret = source(kind, tmp_path / "one", KEPT, "apples"), source(kind, tmp_path / "two", SECRET, WORD)
    do("import", census, kept, secret)
    do("forget", census, "--import", secret, "--yes")
    assert files_holding(census) == []
    do("import", census, secret, status=2)
    assert [row["url"] for row in captures(census)] == [KEPT]

    do("forget", census, "--import", secret, "--undo")
    do("import", census, secret)
    assert {row["url"] for row in captures(census)} == {KEPT, SECRET}


def test_a_page_sample_that_met_it_goes_whole_and_another_stays(tmp_path):
    census = Census(tmp_path / "census")
    do("import", census.path, source("folder", tmp_path, KEPT, "apples"))
    runs = []
    for urls in ([KEPT, SECRET], [KEPT]):
        runs.append(run := Run(census, "sample-pages", None, {}))
        for position, url in enumerate(urls, 1):
            run.add(page := Capture(url, Outcome.OK, is_page=True), "probes")
            run.note("sampled_pages", SampledPage(run.id, position, url, url, 1, page.capture_id))
        if SECRET in urls:
            run.add(Capture(f"http://cdn.example/{WORD}.js", Outcome.OK, Kind.RESOURCE), "probes")
        run.end("finished")
    do("forget", census.path, "secret.example", "--yes")
    assert files_holding(census.path) == []
    assert pq.read_table(census.raw / "sampled_pages")["run_id"].to_pylist() == [runs[1].id]


def test_an_estimate_keeps_its_domain_when_the_host_of_that_name_goes(tmp_path):
    census = Census(tmp_path / "census")
    census.path.mkdir()
    census.save(census.options())
    run = Run(census, "estimate", None, {"within": ["uni.example"]})
    land_list(run, WITHIN, {"https://uni.example/": None})
    land_list(run, 1, dict.fromkeys(["https://uni.example/jo", "https://law.uni.example/"]))
    run.end("finished")
    do("forget", census.path, "https://uni.example/", "--yes")
    assert {(row["list_number"], row["url"]) for row in pq.read_table(census.raw / "listed").to_pylist()} == {
        (WITHIN, "https://uni.example/"),
        (1, "https://law.uni.example/"),
    }


def test_a_census_of_format_1_forgets_a_checked_url_and_the_seed_of_a_live_search(tmp_path):
    with tarfile.open(STORED / "format-1.tar.xz") as packed:
        packed.extractall(tmp_path, filter="data")
    census, hosts = Census(tmp_path / "census"), ("lost.example", "tides.example")
    assert all(files_holding(census.path, host) for host in hosts)
    before = len(captures(census.path))
    run = Run(census, "search", None, {"seeds": [KEPT, "http://tides.example/"]})
    run.add(Capture(KEPT, Outcome.OK, is_page=True), "probes")
    run.end("finished")
    do("forget", census.path, *hosts, "--yes")
    assert [file for host in hosts for file in files_holding(census.path, host)] == []
    assert len(captures(census.path)) == before
    events = [row for part in census.parts("runs") for row in pq.read_table(part).to_pylist()]
    assert [json.loads(row["options"]) for row in events if row["run_id"] == run.id] == [{"seeds": [KEPT]}] * 2


def test_a_census_that_format_1_merged_is_refused_since_its_captures_would_stay(tmp_path):
    census, other = Census(tmp_path / "ours"), source("census", tmp_path, SECRET, WORD)
    do("import", census.path, other)
    for part in census.parts("imports"):
        pq.write_table(pq.read_table(part).drop_columns("reading"), part)
        drop_receipt(part)
    assert "by a pattern" in do("forget", census.path, "--import", other, "--yes", status=2).stderr
