import gzip
import io
import json
import random
import zipfile
from datetime import datetime

import openpyxl
import pyarrow.parquet
import pytest

from webcensus.errors import Refused
from webcensus.lists import limits
from webcensus.lists.reader import read_list

A, B = "https://a.example/", "https://b.example/"
RECORDS = [{"rank": 1, "url": "a.example"}, {"rank": 2, "url": "b.example"}]
RANKED = [(A, {"rank": "1"}), (B, {"rank": "2"})]
GRID = [["rank", "url"], [1, "a.example"], [2, "b.example"]]
CSV = b"rank,url\n1,a.example\n2,b.example\n"


def xlsx(hidden=(), **sheets):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    workbook.save(file)
    return file.getvalue()


def parquet():
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(RECORDS), file)
    return file.getvalue()


def zipped(**files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


SAVED = {
    "csv": lambda: CSV,
    "zip": lambda: zipped(top=CSV),
    "xlsx": lambda: xlsx(Sites=GRID),
    "parquet": parquet,
    "json": lambda: json.dumps(RECORDS, indent=2).encode(),
    "json arrays": lambda: json.dumps(GRID).encode(),
    "json wrapped": lambda: json.dumps({"tags": ["x"], "from": B, "data": {"sites": RECORDS}}).encode(),
    "json lines": lambda: "\n\n".join(map(json.dumps, RECORDS)).encode(),
    "json from jq": lambda: "\n".join(json.dumps(record, indent=2) for record in RECORDS).encode(),
}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("kind", SAVED)
def test_every_format_gives_the_same_entries(rows, kind, pack):
    assert rows(pack(SAVED[kind]())) == RANKED


@pytest.mark.parametrize("kind", ["csv", "xlsx", "parquet"])
def test_a_dash_reads_standard_input(monkeypatch, kind):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(SAVED[kind]())))
    assert [entry.typed.url for entry in read_list("-").entries] == [A, B]


def test_a_json_array_of_strings_reports_items_by_number(read):
    listing = read('["a.example", 7, null, "b.example"]')
    assert [(entry.line, entry.typed.url) for entry in listing.entries] == [(1, A), (4, B)]
    assert listing.problems == ["seeds item 2: '7': a number, not a host name"]


def test_a_single_json_record_is_a_list_of_one(rows):
    text = '{"site": {"url": "a.example"}, "tags": ["x", "y"], "ok": true, "n": 1.50, "m": NaN}'
    assert rows(text) == [(A, {"tags": "x, y", "ok": "true", "n": "1.50"})]


@pytest.mark.parametrize("urls", [["a.example", "n/a", B], [{"href": "a.example"}, {"href": "n/a"}, {"href": B}]])
def test_an_item_with_several_urls_gives_them_all(read, urls):
    listing = read(json.dumps([{"name": "One", "links": urls}, {"name": "Two", "links": urls[2:]}]))
    found = [(entry.line, entry.typed.url, entry.labels["name"]) for entry in listing.entries]
    assert found == [(1, A, "One"), (1, B, "One"), (2, B, "Two")]
    assert listing.problems == ["seeds item 1: 'n/a': a word, number or date, not a host name"]


def test_json_lines_keep_their_line_numbers_and_match_keys_in_any_case(read):
    assert [entry.line for entry in read('{"url": "a.example"}\n\n{"URL": "b.example"}\n').entries] == [1, 3]


def test_a_bracketed_address_is_not_json(rows):
    assert rows("[2001:db8::1]:8080\n") == [("https://[2001:db8::1]:8080/", {})]


def test_spreadsheet_cells_read_as_shown_at_their_row_numbers(read):
    day = datetime.fromisoformat("2001-02-03")
    grid = [[], [None, "Old links"], [None, "url", "seen", "n", "ok"], [None, "a.example", day, 3.0, True]]
    (entry,) = read(xlsx(Sites=grid)).entries
    assert (entry.line, entry.labels) == (4, {"seen": "2001-02-03", "n": "3", "ok": "TRUE"})


def test_every_visible_sheet_that_is_a_list_is_read(read):
    notes = [["About"], ["Made in May"], ["Source", "https://data.example/"]]
    more = [["Host"], ["b.example"], ["Total"]]
    listing = read(xlsx(["Old"], Notes=notes, Empty=[], One=[["a.example"]], Two=more, Old=[["c.example"]]))
    assert [entry.typed.url for entry in listing.entries] == [A, B]
    assert [problem.split(":")[0] for problem in listing.problems] == [
        "seeds sheet 'Notes'",
        "seeds sheet 'Two' row 3",
    ]


def test_a_named_column_need_not_be_on_every_sheet(rows):
    assert rows(xlsx(Notes=[["Made in May"]], Sites=GRID), "URL") == RANKED


def test_a_list_on_a_sheet_without_the_named_column_is_reported_with_the_cause(read):
    [problem] = read(xlsx(Main=GRID, Regional=[["Website"], ["c.example"]]), "URL").problems
    assert problem == "seeds sheet 'Regional': the whole sheet, as it has no column 'URL'; rename its URL column"


def test_a_sheet_without_urls_is_told_that_hyperlinks_are_not_read(read):
    with pytest.raises(Refused, match="not where their hyperlinks lead"):
        read(xlsx(Main=[["Name", "Website"], ["Archives", "Link"]]))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n,,\n", "is empty"),
        (b"[]", "is empty"),
        (b"# nothing yet\n", "no usable URL"),
        (b"url,kind\n", "no usable URL"),
        (b"Dear all, here is the list\n", "no usable URL"),
        (random.Random(1).randbytes(3000), "binary"),
        ("a.example\n".encode("utf-16-le"), "UTF-16 without a byte-order mark"),
        (b"<!DOCTYPE html>\n<p>\na.example\n", "web page"),
        (b'[\n{"url": "a.example"},\n{"url": "b.example"}', "damaged JSON.*line 3"),
        (b'{"old": ["a.example"], "new": ["b.example"]}', "several arrays of URLs .'old', 'new'"),
        (b'{"url": "a.example"}\n{"url": "b.exa\n{"url": "c.example"}\n', "damaged JSON.*line 2"),
        (b'// exported\n# by us\n["a.example"]', "JSON with comments.*line 1"),
        (b'[\n// ours\n"a.example"\n]', "JSON with comments.*line 2"),
        (b"```text\na.example\n```\n", "Markdown"),
        (b"[" * 5000, "nested too deeply"),
        (zipped(one=CSV, two=CSV), "zip of 2 files"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged or locked"),
        (b"a.example," * 20_000, "16,384 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(Refused, match=f"^seeds .*{cause}"):
        read(content)


@pytest.mark.parametrize("save", [SAVED["xlsx"], SAVED["zip"], parquet, lambda: gzip.compress(CSV)])
def test_a_file_cut_short_is_refused(read, save):
    with pytest.raises(Refused, match="damaged"):
        read(save()[:-12])


@pytest.mark.parametrize(
    ("path", "cause"),
    [("absent.csv", "does not exist"), (".", "is a folder"), ("https://a.example/list", "is a URL")],
)
def test_a_path_that_is_no_file_is_refused(path, cause):
    with pytest.raises(Refused, match=cause):
        read_list(path)


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda content: zipped(top=content)])
def test_the_size_limit_counts_unpacked_bytes(read, monkeypatch, pack):
    monkeypatch.setitem(limits.LIMITS, "bytes", 2**20)
    with pytest.raises(Refused, match=r"too large.* 1,048,576 bytes"):
        read(pack(b"a.example\n" * 200_000))


@pytest.mark.parametrize("kind", ["csv", "json", "parquet"])
def test_too_many_rows_are_refused(read, monkeypatch, kind):
    monkeypatch.setitem(limits.LIMITS, "lines", 1)
    with pytest.raises(Refused, match="too large"):
        read(SAVED[kind]())
