"""Run an import for the command: what it will need, progress, the record counts, and the exit status."""

import shutil
import signal
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import Event

from webcensus.archives.cluster.client import cluster_at
from webcensus.archives.cores import Cores
from webcensus.archives.disk import bytes_needed
from webcensus.archives.filters import Filters
from webcensus.archives.importer import Import, Readers, run_import
from webcensus.archives.options import ImportOptions
from webcensus.archives.readers.records import Skip
from webcensus.archives.record_counts import CARRIED, IMPORTED, FileProgress, progress_of
from webcensus.archives.sources import Found, Source, find_sources, name_of
from webcensus.cli.steps.finishing import finish
from webcensus.cli.terminal import DONE_IN_PART, byte_progress, step, tell
from webcensus.errors import Refused
from webcensus.formatting import counted, figure
from webcensus.processes import signals_given_back
from webcensus.report.wording import SKIPS
from webcensus.store.census import Census
from webcensus.store.losses import Loss, faults_in, named, take_stock, write_off

_SHOWN = 20


def import_paths(census: Census, options: ImportOptions, filters: Filters) -> int:
    found = find_sources(list(options.paths), census)
    with _readers(options.cluster) as readers, census.held_for("import"):
        mended, losses = take_stock(census)
        for line in (*mended, *named(losses), *_faults_in_others(found)):
            tell(f"Warning: {line}")
        census.save(census.options().updated(options.presentation))
        if any(other.private_mark.exists() for other in found.censuses):
            census.make_private()
        filters = replace(filters, forgotten=(forgotten := census.forgotten()))
        with step("Identifying the files"):
            repeated = {*forgotten.imports_to_repeat, *(loss.run_id for loss in losses)}
            files = progress_of(census, found.sources, filters, repeated, readers.map)
        for progress in [progress for progress in files if progress.sha256 in forgotten.files]:
            tell(f"Left out as forgotten: {name_of(progress.source)}. `forget --undo --import` lets it in again.")
            files.remove(progress)
            found.sources.remove(progress.source)
        found.censuses = [other for other in found.censuses if any(_is_in(other, each) for each in found.sources)]
        if unfinished := [progress for progress in files if not progress.is_finished]:
            _import(census, found, unfinished, filters, readers)
        for line in _findings(found, files, len(files) - len(unfinished)):
            tell(line)
        if not all(progress.is_finished for progress in files):
            tell("Stopped, with nothing lost. The same command goes on.")
            return DONE_IN_PART
        if losses:
            write_off(census, (loss for loss in take_stock(census)[1] if loss.command == "import" and not loss.files))
        if not any(progress.counts.fates[IMPORTED] or progress.counts.fates[CARRIED] for progress in files):
            tell("Nothing was imported: no record was a capture that the census could take.")
            return Refused.status
        finish(census, no_build=options.no_build)
    return DONE_IN_PART if found.refused or any(progress.counts.damages for progress in files) else 0


@contextmanager
def _readers(address: str | None) -> Iterator[Readers]:
    if not address:
        yield Cores()
        return
    with cluster_at(address) as cluster:
        cores = cluster.cores
        tell(f"The cluster has {counted(cores, 'thread')}." if cores else "Waiting for the cluster to get a worker.")
        yield cluster


def _is_in(other: Census, source: Source) -> bool:
    return isinstance(source.path, Path) and source.path.resolve().is_relative_to(other.raw)


def _faults_in_others(found: Found) -> Iterator[str]:
    for other in found.censuses:
        yield from (f"In {other.shown}: {Loss(*fault)}" for fault in faults_in(other).items())


def _import(census: Census, found: Found, files: list[FileProgress], filters: Filters, readers: Readers) -> None:
    sources = [progress.source for progress in files]
    size, needed, free = sum(each.size for each in sources), bytes_needed(sources), shutil.disk_usage(census.path).free
    tell(
        f"Importing {counted(len(sources), 'file')} ({figure(size, 'bytes')}) into {census.shown}. With its build "
        f"that needs {'at most ' if str(filters) else ''}about {max(needed / 1e6, 1):,.0f} MB of disk, and "
        f"{'only ' if needed > free else ''}{free / 1e6:,.0f} MB is free. Ctrl-C stops it safely."
    )
    stop = Event()
    with signals_given_back(), byte_progress(size) as advance:
        signal.signal(signal.SIGINT, lambda *_: stop.set())
        run_import(Import(census, files, filters, advance, stop), found.censuses, readers)


def _findings(found: Found, files: list[FileProgress], held: int) -> Iterator[str]:
    if held:
        yield f"Already imported, and counted below: {counted(held, 'file')}."
    if copies := len(found.sources) - len(files):
        yield f"{counted(copies, 'file')} repeated another."
    fates = sum((progress.counts.fates for progress in files), Counter[str]())
    read, imported = fates.total(), fates.pop(IMPORTED, 0) + fates.pop(CARRIED, 0)
    yield f"Read {counted(read, 'record')}: {imported:,} imported, {fates.total():,} skipped."
    yield from (f"  {count:,} x {SKIPS[reason]}" for reason, count in fates.most_common())
    if files[1:]:
        yield "A capture that several files hold is counted once in the census."
    damages = [
        f"Damaged: {name_of(progress.source)} at offset {each.offset}: {each.detail}."
        for progress in files
        for each in progress.counts.damages
    ]
    yield from damages[:_SHOWN]
    if fates[Skip.DAMAGED] > _SHOWN:
        yield f"The table import_skips names the other {fates[Skip.DAMAGED] - _SHOWN:,}."
    yield from (f"Refused: {reason}." for reason in found.refused)
    yield from (f"Passed over: {reason}." for reason in found.passed_over[:_SHOWN])
    if found.passed_over[_SHOWN:]:
        yield f"Passed over {len(found.passed_over) - _SHOWN:,} more files that are no archives."
