"""The ids are those of the PRONOM registry."""

import gzip
from io import BytesIO
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from tests.archives.test_records import capture
from tests.support.archives import http, warc
from tests.support.decades import GIF
from webcensus.pipelines import pronom
from webcensus.pipelines.pronom import Format, format_of

LONG = b"<p>Some text " * 20_000
XHTML = b'<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" ""><html xmlns="http://www.w3.org/1999/xhtml">'


def workbook():
    Workbook().save(file := BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "pronom_id"),
    [
        (GIF, "fmt/4"),
        (b"%PDF-1.4\n" + LONG + b"\n%%EOF\n", "fmt/18"),
        (b'<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 3.2 Final//EN"><html>' + LONG, "fmt/98"),
        (b"<html><body>" + LONG + b"</body></html>", "fmt/96"),
        (XHTML + b" " * 9000 + b"<title>Late</title>" + LONG, "fmt/102"),
        (workbook(), "fmt/214"),
        (b"\x00\x01\x02 nothing that is known", "UNKNOWN"),
        (b"", None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_format_is_told_by_its_start_its_end_or_its_members(content, pronom_id):
    assert format_of(content).pronom_id == pronom_id


def test_a_zip_that_would_unpack_to_too_much_is_not_opened(monkeypatch):
    with ZipFile(file := BytesIO(workbook()), "a") as archive:
        archive.writestr("padding", LONG)
    monkeypatch.setattr(pronom, "_UNPACKED_BYTES", 1000)
    assert format_of(file.getvalue()).pronom_id != "fmt/214"


def test_a_crash_costs_one_file():
    format_of(GIF)
    pronom._matcher()._process.kill()
    pronom._matcher()._process.wait()
    assert [format_of(GIF), format_of(GIF)] == [Format(), ("fmt/4", "image/gif", "Graphics Interchange Format", "89a")]


@pytest.mark.parametrize(
    ("block", "fields", "pronom_id"),
    [
        (http(gzip.compress(GIF), media_type="image/gif", Content_Encoding="gzip"), {}, "fmt/4"),
        (http(GIF, media_type="text/html"), {}, "fmt/4"),
        (http(GIF[:-1], media_type="image/gif"), {"Truncated": "length"}, None),
        (http(b"\x1f\x8b damaged", media_type="image/gif", Content_Encoding="gzip"), {}, None),
        (http(GIF, 404, "image/gif"), {}, None),
    ],
)
def test_the_importer_identifies_the_content_of_a_success(block, fields, pronom_id):
    assert capture(warc("http://a.example/", block, **fields)).pronom_id == pronom_id
