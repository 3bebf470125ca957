"""Run `forget` for the command: show what will go, ask, remove it, and build again."""

import sys
from collections import Counter
from functools import reduce
from operator import or_

from webcensus.cli.steps.finishing import check_stock, finish
from webcensus.cli.terminal import show, show_table, step, tell
from webcensus.errors import Refused
from webcensus.forget.going import Rows, rows_of
from webcensus.forget.options import ForgetOptions
from webcensus.forget.removal import Removal
from webcensus.forget.targets import files_meant, urls_meant
from webcensus.formatting import counted, figure
from webcensus.report.page import drop_report
from webcensus.store.census import Census
from webcensus.store.forgotten import Forgotten
from webcensus.store.history import history_of

_SHOWN = 20
_COUNTS = ("pages", "captures", "bytes", "seeds", "other_rows")


def forget_in(census: Census, options: ForgetOptions) -> int:
    if not (options.patterns or options.import_):
        raise Refused("Name what is to go: a site, a domain, a pattern of URLs, or --import FILE.")
    if not census.exists:
        raise census.missing()
    with census.held_for("forget"):
        check_stock(census)
        with history_of(census) as history:
            targets = urls_meant(census, history, options.patterns) | files_meant(census, history, options.import_)
            imports = frozenset(row["run_id"] for row in history.select("select distinct run_id from imports"))
        if options.undo:
            _undo(census, targets, imports, is_dry=options.dry_run)
            return 0
        with step("Looking for what is to go"), rows_of(census) as rows:
            for text, target in targets.items():
                if not rows.mark(target) and target - census.forgotten():
                    raise Refused(f"Nothing in {census.shown} matches '{text}'. To keep it out, use --exclude.")
            rows.mark_what_follows()
            removal = Removal.planned(census, rows, reduce(or_, targets.values()))
            record = _show(rows, removal) if removal.rows else None
        if record is None:
            tell("That is forgotten already.")
        if options.dry_run:
            return 0
        if record:
            if not (options.yes or _is_confirmed()):
                raise Refused("Nothing was removed. Answer yes, or give --yes.")
            with step("Removing it"):
                drop_report(census)
                removal.carry_out(record)
            tell("It is forgotten. Exports, backups and other copies of the census still hold it.")
        finish(census, no_build=options.no_build)
    return 0


def _show(rows: Rows, removal: Removal) -> dict[str, int]:
    """Returns how much goes, which is all that the census will remember."""
    hosts = list(rows.select("from going_hosts"))
    totals = sum((Counter({name: host[name] for name in _COUNTS}) for host in hosts), Counter[str]())
    lines = [(host["host"], host) for host in hosts[:_SHOWN]]
    lines += [(f"{len(hosts):,} hosts in all", totals)] * (len(hosts) > 1)
    heading = ("This will go", *(name.replace("_", " ") for name in _COUNTS))
    show_table([heading, *((label, *(figure(counts[name]) for name in _COUNTS)) for label, counts in lines)])
    if hosts[1:]:
        show("Hosts that you did not name lose only requests that nothing but the forgotten pages led to.")
    files = [row["file"] for row in rows.select("from going_files")]
    records = sum(map(len, removal.records.values()))
    also = [f"the import of {file}" for file in files]
    also += [f"the whole of the {row['kind']} run {row['run_id']}" for row in rows.select("from going_runs")]
    also += [f"{counted(records, 'record')} of the census's own WARCs"] * bool(records)
    also += ["the damaged parts that were set aside"] * removal.census.damaged.exists()
    show("\n  ".join(["These will go too:", *also, "the logs"]))
    show("The warehouse, the index and the report are made anew.")
    for row in rows.select(f"from seeds_that_led_elsewhere limit {_SHOWN}"):
        show(f"The seed {row['from_url']} led to {row['url']}, which stays unless you name it too.")
    return {name: totals[name] for name in _COUNTS} | {"files": len(files), "warc_records": records}


def _is_confirmed() -> bool:
    tell("This cannot be undone. Remove it for good? [y/N]")
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def _undo(census: Census, targets: dict[str, Forgotten], imports: frozenset[str], *, is_dry: bool) -> None:
    forgotten = census.forgotten()
    for text, target in targets.items():
        if target - forgotten:
            raise Refused(f"'{text}' is not kept out. Give the pattern or the path of the file, as it was forgotten.")
    if not is_dry:
        left = forgotten - reduce(or_, targets.values())
        (left | Forgotten(imports_to_repeat=imports)).write(census.forgotten_file)
    tell(f"Imports and new rounds {'would' if is_dry else 'may'} gather {', '.join(targets)} again.")
