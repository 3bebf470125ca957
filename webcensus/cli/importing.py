"""Run an import for the command: what it will need, progress, the books, and the exit status."""

import shutil
import signal
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

from webcensus.cli.finishing import build_later, build_now
from webcensus.cli.terminal import DONE_IN_PART, byte_progress, step, tell
from webcensus.importing.books import IMPORTED, Account, open_accounts
from webcensus.importing.disk import bytes_needed
from webcensus.importing.filters import Filters
from webcensus.importing.importer import run_import
from webcensus.importing.sources import Found, find_sources, name_of
from webcensus.inputs.archives.records import Skip
from webcensus.store.census import Census
from webcensus.views.numbers import counted, figure
from webcensus.views.wording import SKIPS

_SHOWN = 20


def import_paths(census: Census, paths: list[str], filters: Filters, *, then_build: bool) -> int:
    found = find_sources(paths, census)
    with census.held_for("import"):
        census.save(census.options())
        with step("Identifying the files"):
            accounts = open_accounts(census, found.sources, filters)
        if unfinished := [account for account in accounts if not account.is_finished]:
            _import(census, found, unfinished, filters)
        for line in _findings(found, accounts, len(accounts) - len(unfinished)):
            tell(line)
        if not all(account.is_finished for account in accounts):
            tell("Stopped, with nothing lost. The same command goes on.")
            return DONE_IN_PART
        (build_now if then_build else build_later)(census)
    return DONE_IN_PART if found.refused or any(account.tally.damages for account in accounts) else 0


def _import(census: Census, found: Found, accounts: list[Account], filters: Filters) -> None:
    sources = [account.source for account in accounts]
    size, needed, free = sum(each.size for each in sources), bytes_needed(sources), shutil.disk_usage(census.path).free
    tell(
        f"Importing {counted(len(sources), 'file')} ({figure(size, 'bytes')}) into {census.shown}. With its build "
        f"that needs {'at most ' if str(filters) else ''}about {max(needed / 1e6, 1):,.0f} MB of disk, and "
        f"{'only ' if needed > free else ''}{free / 1e6:,.0f} MB is free. Ctrl-C stops it safely."
    )
    with _ctrl_c() as stop, byte_progress(size) as advance:
        run_import(census, accounts, found.censuses, filters, advance, stop)


@contextmanager
def _ctrl_c() -> Iterator[Event]:
    stop = Event()
    handler = signal.signal(signal.SIGINT, lambda *_: stop.set())
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, handler)


def _findings(found: Found, accounts: list[Account], held: int) -> Iterator[str]:
    if held:
        yield f"Already imported, and counted below: {counted(held, 'file')}."
    if copies := len(found.sources) - len(accounts):
        yield f"{counted(copies, 'file')} repeated another."
    fates = sum((account.tally.fates for account in accounts), Counter[str]())
    read, imported = sum(account.records_read for account in accounts), fates.pop(IMPORTED, 0)
    yield f"Read {counted(read, 'record')}: {imported:,} imported, {fates.total():,} skipped."
    yield from (f"  {count:,} x {SKIPS[reason]}" for reason, count in fates.most_common())
    if accounts[1:]:
        yield "A capture that several files hold is counted once in the census."
    damages = [
        f"Damaged: {name_of(account.source)} at offset {each.offset}: {each.detail}."
        for account in accounts
        for each in account.tally.damages
    ]
    yield from damages[:_SHOWN]
    if fates[Skip.DAMAGED] > _SHOWN:
        yield f"The table import_skips names the other {fates[Skip.DAMAGED] - _SHOWN:,}."
    yield from (f"Refused: {reason}." for reason in found.refused)
    yield from (f"Passed over: {reason}." for reason in found.passed_over[:_SHOWN])
    if found.passed_over[_SHOWN:]:
        yield f"Passed over {len(found.passed_over) - _SHOWN:,} more files that are no archives."
