"""Tell a list's format from its content."""

import re

from w3lib.encoding import html_to_unicode

from webcensus.errors import Refused
from webcensus.lists import limits
from webcensus.lists.delimited import delimited_table
from webcensus.lists.records import is_json, json_table, parquet_table
from webcensus.lists.source import ZIP_MAGIC
from webcensus.lists.table import Table
from webcensus.lists.workbooks import sheet_tables

_XLS_MAGIC = b"\xd0\xcf\x11\xe0"
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")
_DOCUMENT = re.compile(r"\s*(?:<!doctype|<html|<\?xml|%PDF-|\{\\rtf)", re.I)
_NOT_DATA = re.compile(r"^(?:```\w*|// .*)$", re.M)  # a Markdown fence, a comment above JSON
_FORMATS = "save the list as UTF-8 text, CSV, xlsx, JSON or Parquet"


def tables_in(data: bytes, name: str, column: str | None) -> list[Table]:
    """One table, or one for each sheet of a workbook."""
    if data.startswith((ZIP_MAGIC, _XLS_MAGIC)):
        return sheet_tables(data, name)
    if data.startswith(b"PAR1\x15"):
        return [parquet_table(data, name)]
    text = html_to_unicode(None, data)[1].replace("\r\n", "\n").replace("\r", "\n")
    if _DOCUMENT.match(text):
        raise Refused(f"{name} is a web page or a document (HTML, XML, PDF or RTF); {_FORMATS}")
    # A stray control character spoils only its line. A tenth of random bytes are such characters.
    start = text[:4096]
    if len(_BINARY.findall(start)) > max(2, len(start) // 25):
        raise Refused(f"{name} is a binary file, or UTF-16 without a byte-order mark; {_FORMATS}")
    limits.check_rows(name, text.count("\n"))
    text = _NOT_DATA.sub("", text)
    return [json_table(text, name) if is_json(text) else delimited_table(text, name, column)]
