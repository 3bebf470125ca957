"""Published lists of US government sites, saved again in the ways that people save files."""

import csv
import gzip
import io
import json
import re

import openpyxl
import pyarrow.parquet
import pytest

from webcensus.errors import Refused
from webcensus.lists.reader import read_list

NAMES = [
    "dap",
    "eotw",
    "federal-domains",
    "hyperlink_domains",
    "omb_idea",
    "public_inventory",
    "usagov_clicks",
]
DOTTED_NAME = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)+\.?", re.I)


def published(shared, name):
    with (shared / "data" / "lists" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def hosts_in(rows):
    """The seeds by a rule of this test's own: in these lists, every one is a bare dotted name."""
    return [f"https://{row[0].strip().lower()}/" for row in rows[1:] if DOTTED_NAME.fullmatch(row[0].strip())]


def delimited(rows, encoding="utf-8", top="", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return (top + text.getvalue()).encode(encoding)


def records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def workbook(rows):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    book.create_sheet("About").append(["Federal websites"])
    sheet = book.create_sheet("Sites")
    for row in [["Inventory"], [], *rows]:
        sheet.append([None, *row])
    book.save(file)
    return file.getvalue()


def parquet(rows):
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records(rows)), file)
    return file.getvalue()


WITH_LABELS = {
    "semicolons with a BOM": lambda rows: delimited(rows, "utf-8-sig", delimiter=";"),
    "Excel's hint": lambda rows: delimited(rows, top="sep=|\r\n", delimiter="|"),
    "Unicode text": lambda rows: delimited(rows, "utf-16", delimiter="\t"),
    "old Mac, quoted": lambda rows: delimited(rows, lineterminator="\r", quoting=csv.QUOTE_ALL),
    "titles, columns reversed": lambda rows: delimited([["Sites, 2024"], [], *(row[::-1] for row in rows)]),
    "padded": lambda rows: delimited([["", *(f" {cell} " for cell in row), ""] for row in rows]),
    "gzip": lambda rows: gzip.compress(delimited(rows)),
    "xlsx": workbook,
    "Parquet": parquet,
    "JSON": lambda rows: json.dumps({"sites": records(rows)}).encode(),
    "JSON lines": lambda rows: "\n".join(map(json.dumps, records(rows))).encode(),
}
HOSTS_ONLY = {
    "plain text": lambda rows: ("# seeds\n\n" + "\n".join(row[0].upper() for row in rows[1:])).encode(),
    "Tranco": lambda rows: delimited(enumerate((row[0] for row in rows[1:]), 1)),
    "JSON strings": lambda rows: json.dumps([row[0] for row in rows[1:]]).encode(),
}


def read(tmp_path, content, column=None):
    (tmp_path / "list").write_bytes(content)
    return read_list(str(tmp_path / "list"), column)


@pytest.mark.parametrize("name", NAMES)
def test_each_published_row_is_a_seed_or_a_named_problem(shared, name):
    rows = published(shared, name)
    listing = read_list(str(shared / "data" / "lists" / f"{name}.csv"))
    assert [entry.typed.url for entry in listing.entries] == hosts_in(rows)
    assert len(listing.entries) + len(listing.problems) == len(rows) - 1


@pytest.mark.parametrize("way", [*WITH_LABELS, *HOSTS_ONLY])
@pytest.mark.parametrize("name", NAMES)
def test_a_list_saved_another_way_gives_the_same_seeds(shared, tmp_path, name, way):
    rows = published(shared, name)[:1200]
    entries = read(tmp_path, (WITH_LABELS | HOSTS_ONLY)[way](rows)).entries
    assert [entry.typed.url for entry in entries] == hosts_in(rows)
    if way in WITH_LABELS:
        assert [entry.labels for entry in entries] == [
            {name: cell.strip() for name, cell in zip(rows[0][1:], row[1:], strict=True) if cell.strip()}
            for row in rows[1:]
            if DOTTED_NAME.fullmatch(row[0].strip())
        ]


def test_a_second_column_of_urls_is_named_and_can_be_passed_over(shared, tmp_path):
    header, *body = rows = published(shared, "federal-domains")
    content = delimited([[*header, "Home page"], *([*row, f"https://www.{row[0]}/"] for row in body)])
    with pytest.raises(Refused, match=r"'Domain name'.*'Home page'.*--column"):
        read(tmp_path, content)
    assert [entry.typed.url for entry in read(tmp_path, content, "domain name").entries] == hosts_in(rows)


def test_a_download_cut_short_is_called_damaged(shared, tmp_path):
    with pytest.raises(Refused, match="damaged or cut short"):
        read(tmp_path, gzip.compress(delimited(published(shared, "eotw")))[:5000])
