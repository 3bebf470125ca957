"""A part that is missing or damaged is named by the next command, and the step in the message brings it back."""

import shutil
from pathlib import Path

import pytest

from tests.support.archives import page
from tests.support.commands import crawl, pages, webcensus
from tests.support.server import links
from webcensus.errors import Failed
from webcensus.store import parts, receipts
from webcensus.store.census import Census
from webcensus.store.history import history_of
from webcensus.store.losses import check_none, faults_in, take_stock, write_off
from webcensus.store.options import Options
from webcensus.store.rows import Capture
from webcensus.store.runs import Run
from webcensus.web.outcomes import Outcome


def landed(census, table="captures"):
    return [part for part in census.parts(table) if part.name != "empty.parquet"]


def land(census, kind="crawl", round_number=1, table="captures"):
    run = Run(census, kind, round_number, {})
    for number in range(3):
        run.add(Capture(f"http://a.example/{number}", Outcome.OK), table)
        run.flush()
    return run


@pytest.fixture
def census(tmp_path):
    (census := Census(tmp_path / "census")).path.mkdir()
    census.save(Options())
    return census


def flip(part):
    content = bytearray(part.read_bytes())
    content[len(content) // 2] ^= 1
    part.write_bytes(content)


SPOILS = [Path.unlink, flip, lambda part: part.write_bytes(part.read_bytes()[:-9]), lambda part: part.write_bytes(b"")]


@pytest.mark.parametrize("spoil", SPOILS)
def test_a_loss_is_named_until_the_part_is_put_back(census, spoil):
    land(census).end("finished")
    [part] = landed(census)
    backup = part.read_bytes()
    spoil(part)
    for _ in range(2):
        with pytest.raises(Failed, match=f"(?s){part.name} is (missing|damaged).*`webcensus crawl --census"):
            check_none(census, take_stock(census)[1])
    part.write_bytes(backup)
    assert take_stock(census) == ([], [])


@pytest.mark.parametrize("spoil", SPOILS)
def test_a_run_is_restored_from_its_spare(census, spoil):
    land(census).end("finished")
    [part] = landed(census, "runs")
    whole = part.read_bytes()
    spoil(part)
    [mended], lost = take_stock(census)
    assert (part.name in mended, lost, part.read_bytes()) == (True, [], whole)


@pytest.mark.parametrize("step", ["write_part", "write_receipt", "drop_receipt"])
@pytest.mark.parametrize("calls", [1, 2, 3])
def test_a_kill_after_any_step_of_a_merge_raises_no_alarm(census, monkeypatch, step, calls):
    run, real, done = land(census), getattr(parts, step), []

    def then_killed(*arguments):
        done.append(real(*arguments))
        if len(done) == calls:
            raise KeyboardInterrupt

    monkeypatch.setattr(parts, step, then_killed)
    with pytest.raises(KeyboardInterrupt):
        run.end("finished")
    assert take_stock(census) == ([], [])


def test_copies_of_raw_folders_may_be_joined_and_parts_without_receipts_get_them(census, tmp_path):
    (other := Census(tmp_path / "other")).path.mkdir()
    other.save(Options())
    land(census), land(other)
    shutil.rmtree(other.raw / receipts.FOLDER)
    shutil.copytree(census.raw, other.raw, dirs_exist_ok=True, copy_function=shutil.copyfile)
    assert take_stock(other) == ([], [])
    for part in (gone := landed(other)):
        part.unlink()
    assert (len(gone), faults_in(other)) == (6, dict.fromkeys(gone, "missing"))


def test_an_earlier_round_needs_a_refresh_and_what_is_left_of_a_sample_is_set_aside(census):
    first, _, walk = land(census), land(census, "refresh", 2), land(census, "walk", None, "probes")
    for run in first, walk:
        next(census.raw.glob(f"[cp]*/{run.id}-*")).unlink()
    _, losses = take_stock(census)
    assert [loss.command for loss in losses] == ["refresh", "walk"]
    write_off(census, losses)
    assert (take_stock(census), len(landed(census)), landed(census, "probes")) == (([], []), 5, [])
    assert len(list(census.damaged.glob(f"*/{walk.id}-*"))) == 3


def test_crawling_again_restores_it(web):
    web.routes = {"http://a.example/": links(1, 2, 3), "http://a.example/*": "leaf"}
    crawl(web, "http://a.example/", max_pages=2)
    [part] = landed(census := Census(web.census))
    crawl(web)
    whole = pages(web.census)
    flip(part)
    for command in ("status", "build"):
        assert f"{part.name} is damaged" in webcensus(command, "--census", web.census, status=1).stderr
    assert part.name in crawl(web).stderr
    assert (pages(web.census), len(whole), faults_in(census)) == (whole, 4, {})


def test_importing_again_restores_it_and_counts_each_record_once(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.warc").write_bytes(b"".join(page(f"http://{name}.example/{n}", "x") for n in range(5)))
    webcensus("import", "a.warc", "b.warc", "--no-build", cwd=tmp_path)
    [part] = landed(census := Census(tmp_path / "census"))
    part.unlink()
    told = webcensus("import", "a.warc", "--no-build", cwd=tmp_path, status=1).stderr
    assert f"{part.name} is missing" in told
    assert "Run `webcensus import` again on b.warc," in told
    assert "Read 10 records: 10 imported" in webcensus("import", "a.warc", "b.warc", "--no-build", cwd=tmp_path).stderr
    assert (len(pages(census.path)), faults_in(census)) == (10, {})
    with history_of(census) as history:
        assert sum(row["records"] for row in history.rows("import_entries")) == 10
