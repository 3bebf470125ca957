"""Imports from a real S3 server and on a real Dask cluster, in a closed network, beside a local import."""

import gzip
import json
import shutil
import subprocess
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.support import archives
from tests.support.cluster import SCHEDULER, SECRET, serve_bucket, start_scheduler, start_worker
from tests.support.commands import ROOT, WEBCENSUS, captures, program, query, rows_of, run, until, webcensus
from tests.support.namespaces import HUB, make_hub
from tests.support.server import links

FILES, PAGES = 8, 300
OF_THE_RUN = ("runs", "provenance")


def write_archives(folder, shared):
    folder.mkdir()
    for name in ("clipped.warc.gz", "example.wacz", "heritrix-2008.arc.gz", "heritrix-2008.cdx"):
        shutil.copyfile(shared / "data/archives" / name, folder / name)
    (folder / "README").write_text("Our crawls")
    pq.write_table(
        pa.table({"url": ["http://a.example/old"], "fetch_time": [datetime.fromisoformat("2001-02-03")]}),
        folder / "index.parquet",
    )
    for file in range(FILES):
        pages = (
            archives.page(f"http://a.example/{file}/{page}", f"<title>{file} {page}</title>" + links(*range(page)))
            for page in range(PAGES)
        )
        (folder / f"{file}.warc.gz").write_bytes(b"".join(map(gzip.compress, pages)))


def import_everywhere(folder):
    """Runs in the closed network, and leaves what each command said."""
    make_hub()
    serve_bucket("archive", folder / "crawls", folder / "minio")
    scheduler, workers = start_scheduler(), [start_worker(1), start_worker(2)]
    said = {}

    def start(census, *arguments):
        command = [*WEBCENSUS, "import", *arguments, "--census", census, "--no-build"]
        return subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True)

    def note(name, process):
        said[name] = (process.communicate(timeout=300)[1], process.returncode)

    note("local", start("local", "crawls"))
    note("s3", start("s3", "s3://archive/crawls"))
    note("shared folder", start("shared", "crawls/[0-1].warc.gz", "--cluster", SCHEDULER))
    note("pattern", start("pattern", "s3://archive/crawls/[0-1].warc.*"))

    importing = start("cluster", "s3://archive/crawls/", "--cluster", SCHEDULER)
    until(lambda: _is_reading(workers[0]))
    workers[0].kill()
    note("cluster", importing)
    note("again", start("cluster", "s3://archive/crawls", "--cluster", SCHEDULER))

    note("no object", start("none", "s3://archive/elsewhere"))
    note("password", start("none", f"s3://census:{SECRET}@archive/crawls"))
    note("no address", start("none", "crawls", "--cluster", HUB))
    importing = start("cut", "crawls", "--cluster", SCHEDULER)
    until(lambda: _is_reading(workers[1]))
    scheduler.kill()
    note("scheduler lost", importing)
    note("resumed", start("cut", "crawls"))
    (folder / "said.json").write_text(json.dumps(said))


def _is_reading(worker):
    with suppress(OSError):  # a thread may end meanwhile
        return any(path.read_text() for path in Path(f"/proc/{worker.pid}/task").glob("*/children"))
    return False


@pytest.fixture(scope="module")
def folder(shared, testweb, tmp_path_factory):
    program("minio", "minio-server")
    folder = tmp_path_factory.mktemp("cluster")
    write_archives(folder / "crawls", shared)
    (folder / "hosts").touch()
    run(
        [testweb / "closed-net", folder / "hosts", sys.executable, "-m", "tests.outside.test_cluster", folder], cwd=ROOT
    )
    return folder


@pytest.fixture(scope="module")
def said(folder):
    return json.loads((folder / "said.json").read_text())


def ids_in(census):
    return {row["capture_id"] for row in captures(census)}


def test_with_a_worker_killed_midway_the_tables_equal_those_of_a_local_import(folder, said):
    for name in ("local", "cluster"):
        webcensus("build", "--census", folder / name, "--skip", "search,atlas")
    assert query(folder / "cluster", "select count(*) from pages where host = 'a.example'") == [(FILES * PAGES,)]
    for (table,) in query(folder / "local", "show tables"):
        if table not in OF_THE_RUN:
            assert rows_of(folder / "cluster", table, "run_id") == rows_of(folder / "local", table, "run_id"), table


@pytest.mark.parametrize(
    ("name", "census"), [("s3", "s3"), ("cluster", "cluster"), ("again", "cluster"), ("resumed", "cut")]
)
def test_the_captures_and_the_record_counts_are_the_same(folder, said, name, census):
    (told, status), (expected, _) = said[name], said["local"]
    assert expected[expected.index("Read ") : expected.index("Damaged: ")] in told
    assert "clipped.warc.gz at offset 0" in told
    assert status == 3
    assert ids_in(folder / census) == ids_in(folder / "local")


@pytest.mark.parametrize("name", ["shared folder", "pattern"])
def test_a_pattern_takes_its_files(said, name):
    assert (f"{2 * PAGES} imported, 0 skipped" in said[name][0], said[name][1]) == (True, 0), said[name]


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [
        ("no object", 2, "There is no object at s3://archive/elsewhere."),
        ("password", 2, "Keys go in AWS_ACCESS_KEY_ID"),
        ("no address", 2, "such as tcp://hub:8786"),
        ("scheduler lost", 1, "the same command goes on"),
    ],
)
def test_a_fault_gets_a_clear_line_without_the_password(said, name, status, words):
    told, ended = said[name]
    assert (words in told, ended, "Traceback" in told, SECRET in told) == (True, status, False, False), told


if __name__ == "__main__":
    import_everywhere(Path(sys.argv[1]))
