"""Run the real commands, and read what they leave."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.support.forking import PYTHON
from webcensus.store.locks import parts_kept
from webcensus.store.schemas import SCHEMAS

ROOT = Path(__file__).resolve().parents[2]
WEBCENSUS = [*PYTHON, "-m", "webcensus"]
QUICK_RETRIES = {"CENSUS_RETRY_WAITS": "0.2,0.2", "CENSUS_PATIENCE": 5}


def run(command, status=0, env=None, **more):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, timeout=590, env=os.environ | (env or {}), **more
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert done.returncode == status, done.stdout + done.stderr
    return done


def webcensus(*arguments, **more):
    return run([*WEBCENSUS, *arguments], **more)


def spider_command(census, *seeds, spider="census", settings=None, **options):
    """`scrapy crawl`, since only Scrapy's settings can shorten the waits between tries."""
    arguments = {
        "census": census,
        "seed": " ".join(seeds) or None,
        "delay": 0,
        "allow_network": "127.0.0.0/8",
    } | options
    command = [*PYTHON, "-m", "scrapy", "crawl", spider, "-L", "WARNING"]
    command += [f"-a{name}={value}" for name, value in arguments.items() if value is not None]
    return command + [f"-s{name}={value}" for name, value in (QUICK_RETRIES | (settings or {})).items()]


def crawl(web, *seeds, status=0, env=None, names=True, **options):
    if names:
        web.write_names()
    return run(spider_command(web.census, *seeds, **options), status, env, cwd=ROOT)


def captures(census, table="captures"):
    """The landed rows, oldest first."""
    with parts_kept(census / "raw"):
        tables = [pq.ParquetFile(part).read() for part in (census / "raw" / table).glob("*.parquet")]
    table = pa.concat_tables(tables) if tables else SCHEMAS["captures"].empty_table()
    return list({row["capture_id"]: row for row in table.sort_by("capture_id").to_pylist()}.values())


def latest(census):
    rows = sorted(captures(census), key=lambda row: row["fetched_at"])
    return {row["url"]: row for row in rows if row["kind"] != "robots"}


def outcomes(census):
    return {url: row["outcome"] for url, row in latest(census).items()}


def pages(census):
    return {url for url, row in latest(census).items() if row["is_page"]}


def query(census, sql, *parameters):
    with duckdb.connect(str(census / "census.duckdb"), read_only=True) as connection:
        return connection.execute(sql, parameters).fetchall()


def rows_of(census, table, *left_out):
    """To compare two builds by. Fractions are rounded, since the order of a sum may change their last digit."""
    rows = query(census, f"select columns(lambda name: name not in {['', *left_out]}) from {table}")
    return sorted(repr([float(f"{each:.9g}") if isinstance(each, float) else each for each in row]) for row in rows)


def program(name, package):
    """A missing program skips the test for a user, and fails it in CI."""
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {name}, from the package {package}")
    return path


def environment_with(folder, *requirements):
    run([sys.executable, "-m", "venv", folder])
    run([folder / "bin/pip", "install", "--quiet", *requirements])
    return folder / "bin"


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
