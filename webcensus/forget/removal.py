"""Write the census anew without the rows that go, and without all that was made from them."""

import json
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from webcensus.forget.going import Rows
from webcensus.forget.warcs import Member, members_to_blank, write_blanked
from webcensus.store import receipts
from webcensus.store.census import Census
from webcensus.store.forgotten import Forgotten
from webcensus.store.parts import write_part
from webcensus.store.rewrites import rewriting
from webcensus.store.rows import Capture
from webcensus.store.runs import Run
from webcensus.web.outcomes import Outcome
from webcensus.web.scope import Scope

# Our own notes, in rows that stay, which may name a URL that goes. What a page or a server said of it stays.
_NOTES = ("settles", "from_url", "sibling_url", "next_check", "next_sitemap_guess", "options")


@dataclass
class Removal:
    census: Census
    target: Forgotten
    rows: dict[Path, list[int]]
    records: dict[Path, list[Member]]
    left_out: list[Capture]  # in the place of captures that pages still link to

    @classmethod
    def planned(cls, census: Census, rows: Rows, target: Forgotten) -> "Removal":
        going = rows.select("select url from going where round is not null except select url from staying")
        urls = {row["url"] for row in going}
        own_runs = {row["run_id"] for row in rows.select("select run_id from runs where round is not null")}
        records = {
            path: members
            for path in sorted(census.warcs.glob("*.warc.gz"))
            if path.name.rpartition("-")[0] in own_runs
            and (members := members_to_blank(path, lambda url: url in urls or url in target))
        }
        options, seeds = census.options(), rows.select("select url from staying where source = 'seeds'")
        scope = Scope(options.scope, options.within, [row["url"] for row in seeds])
        left_out = [
            Capture(outcome=Outcome.EXCLUDED, **row)
            for row in rows.select("from going_but_cited")
            if row["url"] in scope
        ]
        return cls(census, target, rows.going_by_part(), records, left_out)

    def carry_out(self, record: Mapping[str, object]) -> None:
        """The caller holds the census alone."""
        census = self.census
        with rewriting(census.path) as rewrite:
            copy = Census(rewrite.folder)
            for table in census.raw.glob("[!.]*"):
                (copy.raw / table.name).mkdir(parents=True)
            for part in census.all_parts():
                if not self._rewrite(part, copy.raw / part.relative_to(census.raw)):
                    rewrite.removed += [part, receipts.receipt_path(part), receipts.spare_path(part)]
            for path, members in self.records.items():
                write_blanked(path, copy.warcs / path.name, members)
            (census.forgotten() | self.target).write(copy.forgotten_file)
            run = Run(copy, "forget", None, record)
            for capture in self.left_out:
                capture.name(capture.capture_id, capture.run_id, capture.round)
                run.note("captures", capture)
            run.end("finished")
            rewrite.removed += [*census.logs.glob("????????T??????-*.log"), census.logs / "dbt.log"]
            rewrite.removed += census.damaged.glob("*/*.parquet")
            # Before the step is decided, so that nothing can be looked up that raw/ no longer holds.
            _drop_what_was_made(census)
        census.save(census.options())

    def _rewrite(self, part: Path, copy: Path) -> bool:
        """Whether any row stays. A part that does not change is not copied."""
        with pq.ParquetFile(part) as file:
            stays = np.ones(file.metadata.num_rows, bool)
            stays[self.rows.get(part, [])] = False
            notes = file.read([name for name in _NOTES if name in file.schema_arrow.names])
            if stays.all() and self._without_notes(notes).equals(notes):
                return True
            if stays.any():
                write_part(copy, file.schema_arrow, map(self._without_notes, _row_groups(file, stays)))
                receipts.write_receipt(copy, int(stays.sum()))
            return bool(stays.any())

    def _without_notes(self, table: pa.Table) -> pa.Table:
        for position, column in enumerate(table.schema):
            if column.name in _NOTES:
                cleaned = self._options_without_seeds if column.name == "options" else self._note_without_urls
                values = [value and cleaned(value) for value in table[position].to_pylist()]
                table = table.set_column(position, column, pa.array(values, column.type))
        return table

    def _note_without_urls(self, note: str | list[str]) -> str | list[str] | None:
        if isinstance(note, list):
            return [url for url in note if url not in self.target]
        return None if note in self.target else note

    def _options_without_seeds(self, text: str) -> str:
        """A live search records its seeds only there."""
        options = json.loads(text)
        seeds = options.get("seeds") or []
        kept = self._note_without_urls(seeds)
        return text if kept == seeds else json.dumps(options | {"seeds": kept})


def _row_groups(file: pq.ParquetFile, stays: np.ndarray) -> Iterator[pa.Table]:
    for number in range(file.num_row_groups):
        group = file.read_row_group(number)
        if kept := group.filter(stays[: len(group)]):
            yield kept
        stays = stays[len(group) :]


def _drop_what_was_made(census: Census) -> None:
    for path in (census.database, Path(f"{census.database}.wal"), census.index, *census.cache.glob("*")):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif path.name != "holder":
            path.unlink(missing_ok=True)
