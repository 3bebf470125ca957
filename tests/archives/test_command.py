"""`webcensus import`, up to what it lands."""

import shutil
import signal
import subprocess
import time

import duckdb
import pytest

from tests.support.archives import PACKINGS, http, page, warc
from tests.support.commands import WEBCENSUS, captures, crawl, webcensus
from tests.support.server import links

PAGES = [page(f"http://a.example/{number}", f"<title>{number}</title>") for number in range(3)]


@pytest.fixture
def run_import(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.warc.gz").write_bytes(PACKINGS["members"]([warc("", b"about", kind="warcinfo"), *PAGES]))
    return lambda *arguments, **more: webcensus("import", *arguments, "--no-build", cwd=tmp_path, **more).stderr


def landed_files(census):
    return {path: path.read_bytes() for path in (census / "raw").rglob("*.parquet")}


def test_importing_a_file_again_under_any_name_changes_nothing(run_import, tmp_path):
    assert "Read 4 records: 3 imported, 1 skipped." in run_import("in/*.gz")
    before = landed_files(tmp_path / "census")
    shutil.copy(tmp_path / "in/a.warc.gz", tmp_path / "in/copy")
    (tmp_path / "in/README").write_text("Our crawl.")
    told = run_import("in")
    assert "Already imported" in told
    assert "Passed over: in/README is no WARC" in told
    assert landed_files(tmp_path / "census") == before


def test_wider_filters_bring_in_the_rest(run_import, tmp_path):
    assert "3 x outside --from and --to" in run_import("in", "--from", "2011", status=2)
    assert "3 imported" in run_import("in")
    assert len(captures(tmp_path / "census")) == 3


def test_a_cut_off_file_keeps_its_whole_records_and_is_named_with_its_offset(run_import, tmp_path):
    (tmp_path / "cut.warc").write_bytes(b"".join(PAGES)[:-20])
    (tmp_path / "notes.txt").write_text("no archive")
    told = run_import("cut.warc", "notes.txt", status=3)
    assert f"Damaged: cut.warc at offset {len(PAGES[0] + PAGES[1])}: the file is cut off" in told
    assert "Refused: notes.txt is no WARC" in told
    assert sorted(row["title"] for row in captures(tmp_path / "census")) == ["0", "1"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.warc"], "no file or folder missing.warc"),
        (["notes.txt"], "notes.txt is no WARC"),
        (["in", "--from", "03/04/2010"], "either way round"),
        (["in", "--from", "2011", "--to", "2010"], "later than"),
    ],
)
def test_refused_input_leaves_nothing_behind(run_import, tmp_path, arguments, message):
    (tmp_path / "notes.txt").write_text("no archive")
    assert message in run_import(*arguments, status=2)
    assert not (tmp_path / "census").exists()


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_after_a_kill_the_same_command_finishes_the_job(run_import, tmp_path, stop):
    filler = bytes(200_000)
    records = [warc(f"http://a.example/{number}", http(filler, media_type="image/png")) for number in range(3000)]
    (tmp_path / "big.warc.gz").write_bytes(PACKINGS["members"](records))
    with subprocess.Popen([*WEBCENSUS, "import", "big.warc.gz", "--no-build"], cwd=tmp_path) as process:
        while process.poll() is None and len(list((tmp_path / "census/raw/imports").glob("*.parquet"))) < 3:
            time.sleep(0.01)
        process.send_signal(stop)
    assert process.returncode == (3 if stop == signal.SIGINT else -stop)
    assert "Read 3,000 records: 3,000 imported, 0 skipped." in run_import("big.warc.gz")
    landed = duckdb.read_parquet(str(tmp_path / "census/raw/captures/*.parquet"))
    [(urls, runs)] = landed.aggregate("count(distinct url), count(distinct run_id)").fetchall()
    assert (urls, runs) == (3000, 2)


def test_imports_neither_add_to_the_frontier_nor_settle_it(web, run_import, tmp_path):
    (tmp_path / "old.warc").write_bytes(page("http://a.example/", links("/only-in-the-archive")))
    run_import("old.warc")
    web.routes["http://a.example/"] = "<title>Now</title>"
    crawl(web, "http://a.example/")
    assert web.asked == ["http://a.example/"]
