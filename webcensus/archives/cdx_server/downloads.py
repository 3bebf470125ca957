"""The pages of one query, which wait in the cache until all of them have been imported."""

import gzip
import json
import shutil
from contextlib import suppress
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path

from webcensus.archives.cdx_server.paging import Position
from webcensus.store.census import Census
from webcensus.store.files import write_text, written_whole
from webcensus.web.urls import host_of


@dataclass(frozen=True)
class Download:
    census: Census
    query: str
    domain: str

    @property
    def _folder(self) -> Path:
        return self.census.cache / "cdx-server" / sha256(self.query.encode()).hexdigest()[:16]

    def position(self) -> Position:
        with suppress(OSError, ValueError, TypeError):
            return Position(**json.loads((self._folder / "position.json").read_bytes()))
        return Position()

    def go_on(self, position: Position, page: bytes) -> None:
        """The page is safe on disk before the position passes it. Its name is what `imports` will show."""
        self._folder.mkdir(parents=True, exist_ok=True)
        if page:
            name = f"{host_of(self.query)[:100]}-{position.page:06}.cdx.gz"
            with written_whole(self._folder / name) as aside:
                aside.write_bytes(gzip.compress(page, 1, mtime=0))  # so that a page which comes again is known again
        write_text(self._folder / "position.json", json.dumps(asdict(position)))

    def files(self) -> list[Path]:
        return sorted(self._folder.glob("*.cdx.gz"))

    def remove(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
