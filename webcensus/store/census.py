"""One census folder."""

import json
import os
import shlex
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from webcensus.errors import Refused
from webcensus.store.files import UNFINISHED, write_text
from webcensus.store.forgotten import Forgotten
from webcensus.store.locks import PARTS_LOCK, locked
from webcensus.store.options import Options
from webcensus.store.parts import write_part
from webcensus.store.privacy import keep_new_files_private, shut_others_out
from webcensus.store.rewrites import finish_rewrite
from webcensus.store.schemas import SCHEMAS

FORMAT = 2
ENVIRONMENT_VARIABLE = "WEBCENSUS_CENSUS"
NO_ROWS = "empty.parquet"
_OWN_NAMES = {"sites.csv", "fields.csv", "platforms.csv", "models", "names.txt", "logs", "lost+found"}


class InUse(Refused):
    pass


class Census:
    def __init__(self, path: str | Path | None = None) -> None:
        self.shown = Path(path or os.environ.get(ENVIRONMENT_VARIABLE) or "census").expanduser()
        self.path = self.shown.resolve()
        self.manifest = self.path / "census.json"
        self.raw = self.path / "raw"
        self.database = self.path / "census.duckdb"
        self.report = self.path / "report"
        self.index = self.path / "search"
        self.logs = self.path / "logs"
        self.warcs = self.path / "warc"
        self.sites_file = self.path / "sites.csv"
        self.platforms_file = self.path / "platforms.csv"
        self.fields_file = self.path / "fields.csv"
        self.models = self.path / "models"
        self.names_file = self.path / "names.txt"
        self.forgotten_file = self.path / "forgotten.json"
        self.damaged = self.path / "damaged"
        self.private_mark = self.raw / ".private"
        self.demo_mark = self.path / ".demo"
        self.cache = self.path / ".cache"  # may be deleted whenever no command runs
        self.backfill = self.cache / "backfill"

    @property
    def exists(self) -> bool:
        return self.manifest.is_file()

    def command(self, name: str) -> str:
        """What to type to run a command on this census."""
        flag = "" if self.path == Census().path else f" --census {shlex.quote(str(self.shown))}"
        return f"webcensus {name}{flag}"

    def missing(self) -> Refused:
        """For a command that needs one."""
        if (Path() / self.manifest.name).is_file():
            advice = "This folder is one: add `--census .`, or go up a folder."
        else:
            advice = f"Name one with --census, or make one with `{self.command('crawl URL')}`."
        return Refused(f"There is no census in {self.shown}. {advice}")

    def parts(self, table: str) -> list[Path]:
        # A name with a leading dot is a file system's own note, such as macOS leaves on a memory stick.
        return sorted((self.raw / table).glob("[!.]*.parquet"))

    def all_parts(self) -> list[Path]:
        return [part for table in SCHEMAS for part in self.parts(table)]

    def reread_parts(self, table: str) -> dict[Path, Path]:
        """The copy that stands in for each part whose pages a build has read again."""
        copies = {copy.name.partition("=")[2]: copy for copy in self.backfill.glob(f"{table}/*.parquet")}
        return {part: copies[part.name] for part in self.parts(table) if part.name in copies}

    def make_private(self) -> None:
        """The caller holds the census."""
        keep_new_files_private()
        if not self.private_mark.exists():
            shut_others_out(self.path)
            self.raw.mkdir(exist_ok=True)
            self.private_mark.touch()

    def keep_private(self) -> None:
        """If it is private, so is whatever this process writes from now on."""
        if self.private_mark.exists():
            keep_new_files_private()

    def options(self) -> Options:
        if not self.exists:
            return Options()
        try:
            stored = json.loads(self.manifest.read_bytes())
            if stored["format"] > FORMAT:
                raise Refused(
                    f"{self.shown} is in format {stored['format']}, and this webcensus reads formats up to "
                    f"{FORMAT}. Upgrade webcensus to open it."
                )
            return Options.given(stored["options"])
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise Refused(f"{self.shown / 'census.json'} is damaged ({error}).") from None

    def forgotten(self) -> Forgotten:
        return Forgotten.read(self.forgotten_file)

    def save(self, options: Options) -> None:
        """Keep `options`, and make whatever the folder still lacks."""
        write_text(self.manifest, json.dumps({"format": FORMAT, "options": options.model_dump()}, indent=2) + "\n")
        self.logs.mkdir(exist_ok=True)
        for table, schema in SCHEMAS.items():
            if not self.parts(table):  # DuckDB takes a pattern that matches no file for an error
                (self.raw / table).mkdir(parents=True, exist_ok=True)
                write_part(self.raw / table / NO_ROWS, schema, [])

    @contextmanager
    def held_for(self, command: str, *, is_shared: bool = False) -> Iterator[None]:
        """Keep other commands out. Only the workers of one crawl share a census."""
        self._check_is_ours()
        self.keep_private()
        self.cache.mkdir(parents=True, exist_ok=True)
        holder = self.cache / "holder"
        with ExitStack() as stack:
            try:
                stack.enter_context(locked(self.path / ".lock", is_shared=is_shared, waits=False))
            except BlockingIOError:
                other = holder.read_text() if holder.exists() else "another command"
                raise InUse(f"{self.shown} is in use by {other}. Wait for it to end, or stop it.") from None
            holder.write_text(f"`webcensus {command}` (process {os.getpid()})")
            finish_rewrite(self.path)
            if not is_shared:
                self._remove_what_a_kill_left()
            yield

    def _remove_what_a_kill_left(self) -> None:
        for leftover in self.raw.glob(f"*/*{UNFINISHED}"):
            leftover.unlink()
        # Whoever still reads raw/, as `status` may, needs what it has spilt.
        with suppress(BlockingIOError, FileNotFoundError), locked(self.raw / PARTS_LOCK, waits=False):
            for leftover in self.cache.glob("spill-*"):
                shutil.rmtree(leftover, ignore_errors=True)

    def _check_is_ours(self) -> None:
        if self.path.is_file():
            raise Refused(f"{self.shown} is a file. A census is a folder.")
        if self.exists:
            self.options()
        elif self.path.is_dir() and not self.parts("runs"):
            names = {entry.name.removesuffix(UNFINISHED) for entry in self.path.glob("[!.]*")}
            if names - _OWN_NAMES - {self.manifest.name} and not self.exists:  # another worker may just have made it
                raise Refused(f"{self.shown} holds other files and no census. Name a new or an empty folder.")


def real_census(path: str | Path | None) -> Census:
    """For a command that gathers data, which must never mix with the demo's."""
    census = Census(path)
    if census.demo_mark.exists():
        raise Refused(f"{census.shown} holds the demo's census. Name another folder with --census, or delete it.")
    return census
