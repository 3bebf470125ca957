"""Tell a list's format from its content."""

import logging
import re

from bs4.dammit import UnicodeDammit

from webcensus.errors import Refused
from webcensus.lists.delimited import IsHeader, delimited_table
from webcensus.lists.limits import check_size
from webcensus.lists.records import JSON_START, json_table, parquet_table
from webcensus.lists.source import ZIP_MAGIC, bytes_of, name_of
from webcensus.lists.table import Table, filled_rows
from webcensus.lists.workbooks import sheet_tables
from webcensus.web.sitemaps import entries_of, is_xml_sitemap

_XLS_MAGIC = b"\xd0\xcf\x11\xe0"
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_DOCUMENT = re.compile(r"\s*(?:<!doctype|<html|<\?xml|%PDF-|\{\\rtf|```)", re.I)
_FORMATS = "save the list alone as UTF-8 text, CSV, xlsx, JSON or Parquet"


def tables_in(path: str, column: str | None, is_header: IsHeader | None = None) -> list[Table]:
    """One table, or one for each sheet of a workbook. Empty ones are left out.

    `is_header` is for a file that lists no URLs, whose header must tell what parts its columns.
    """
    data, name = bytes_of(path), name_of(path)
    if data.startswith((ZIP_MAGIC, _XLS_MAGIC)):
        return [table for table in sheet_tables(data, name) if table.rows]
    if is_xml_sitemap(data):
        rows = filled_rows(enumerate(([url] for url, _ in entries_of(data)), 1))
        check_size(name, lines=len(rows))
        return [Table(name, "entry", rows, ("url",))] if rows else []
    table = parquet_table(data, name) if data.startswith(b"PAR1\x15") else _text_table(data, name, column, is_header)
    return [table] if table.rows else []


def _text_table(data: bytes, name: str, column: str | None, is_header: IsHeader | None) -> Table:
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = (decoded.unicode_markup or "").replace("\r\n", "\n").replace("\r", "\n")
    if _DOCUMENT.match(text):
        raise Refused(f"{name} is a web page or a document (HTML, XML, Markdown, PDF or RTF); {_FORMATS}")
    # A stray control character spoils only its line. A tenth of random bytes are such characters.
    start = text[:4096]
    if len(_BINARY.findall(start)) > max(2, len(start) // 25):
        raise Refused(f"{name} is a binary file, or UTF-16 without a byte-order mark; {_FORMATS}")
    if not (encoding := decoded.original_encoding or "utf-8").startswith("utf"):  # no bytes can prove a code page
        logging.getLogger(__name__).warning("%s is read as %s. If that is wrong, save it as UTF-8.", name, encoding)
    check_size(name, lines=text.count("\n"))
    return json_table(text, name) if JSON_START.match(text) else delimited_table(text, name, column, is_header)
