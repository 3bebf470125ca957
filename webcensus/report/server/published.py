"""The pages that the server makes from the warehouse: a list, its CSV, and a site's page."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import BinaryIO

import duckdb

from webcensus.errors import Failed
from webcensus.report.exports.tables import write_rows
from webcensus.report.facts import shared_facts
from webcensus.report.frame import Frame
from webcensus.report.lists import Listed
from webcensus.report.site_pages import served_site_page
from webcensus.report_parts import RowList
from webcensus.store.census import Census
from webcensus.store.publish import open_published

# DuckDB shares a file among the connections of one process by its name. If they overlapped, a new build would
# never be seen.
_one_at_a_time = Lock()


def list_page(census: Census, rows: RowList, asked: Mapping[str, str], page: int) -> str:
    with latest_warehouse(census) as warehouse:
        return Listed(warehouse, rows).served_page(Frame.of_last_build(census), asked, page)


def list_as_csv(census: Census, rows: RowList, asked: Mapping[str, str]) -> BinaryIO:
    """An open file that has no name any more, so that a slow download holds nothing else up."""
    with latest_warehouse(census) as warehouse, TemporaryDirectory() as folder:
        listed, path = Listed(warehouse, rows), Path(folder, "rows.csv")
        write_rows(warehouse, listed.matching(asked), listed.types, path)
        return path.open("rb")


def site_page(census: Census, name: str) -> str | None:
    with latest_warehouse(census) as warehouse:
        return served_site_page(warehouse, Frame.of_last_build(census), name, shared_facts(warehouse))


@contextmanager
def latest_warehouse(census: Census) -> Iterator[duckdb.DuckDBPyConnection]:
    with _one_at_a_time, open_published(census) as warehouse:
        try:
            yield warehouse
        except duckdb.Error as error:
            cause = str(error).splitlines()[0]
            raise Failed(f"The warehouse cannot be read. Run `{census.command('build')}`. ({cause})") from None
