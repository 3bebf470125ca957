import openpyxl
import pytest

from tests.support.commands import ROOT, webcensus
from webcensus.errors import Refused
from webcensus.fields.definitions import Field, read_fields

FIELDS = [Field("propriété", "css", "#a, b"), Field("id", "regex", r"G-\w{8}|x;y")]


def read(tmp_path, content):
    (tmp_path / "fields.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_fields(tmp_path / "fields.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'field,css,xpath,regex\npropriété,"#a, b",,\nid,,,G-\\w{8}|x;y\n',
        'Ours, 2027\r\n\r\nField;CSS selector;Regex;Note\r\npropriété;#a, b;;a, b\r\n;;;\r\nid;;"G-\\w{8}|x;y"',
        "css\tregex\tname\n#a, b\t\tpropriété\n# left out\n\tG-\\w{8}|x;y\t id \n",
        'sep=,\nfield,css,regex\npropriété,"#a, b"\nfield,css,regex\npropriété,"#a, b"\n#old,p\nid,,G-\\w{8}|x;y',
    ],
)
def test_it_is_read_as_people_save_it(tmp_path, text, encoding):
    assert read(tmp_path, text.encode(encoding)) == FIELDS


def test_a_workbook_is_read_and_its_other_sheets_are_not(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    for row in (["field", "css", "regex"], ["propriété", "#a, b"], ["id", None, FIELDS[1].pattern]):
        sheet.append(row)
    book.save(tmp_path / "fields.csv")
    assert read_fields(tmp_path / "fields.csv") == FIELDS


def test_no_file_an_empty_one_and_a_bare_header_ask_nothing(tmp_path):
    assert read_fields(tmp_path / "fields.csv") == read(tmp_path, "") == read(tmp_path, "field,css\n") == []


def test_the_manuals_example_is_read(tmp_path):
    example = (ROOT / "docs/fields.md").read_text().split("```csv\n")[1].split("```")[0]
    assert [field.kind for field in read(tmp_path, example)] == ["css", "css", "xpath", "regex"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("x,div..a,,", "no CSS selector"),
        ("x,//p,,", "looks like an XPath"),
        ("x,a[href=/x],,", "in quotes"),
        ("x,a[href='x,,", "not closed"),
        ("x,a[href=“x”],,", "curly"),
        ("x,p::before,,", "no CSS selector"),
        ("x,,//p[,", "no XPath"),
        ("x,,//p[@a and nothing(.)],", "unregistered function"),
        ("x,,//p[b[contains(.)]],", "number of arguments"),
        ("x,,//p[@a = $b],", "undefined variable"),
        ("x,,,(a", "RE2"),
        ("x,,,a(?=b)", "RE2"),
        ("x,h1, h2,", "double quotes"),
        ("x,,,a{1,2}", "double quotes"),
        ("x,,,", "give a name"),
        (",p,,", "give a name"),
        ("OK,b,,", "already a field"),
        ("x,,," + "a" * 2001, "2,000"),
    ],
    ids=lambda value: value[:30],
)
def test_an_unusable_line_is_refused_with_its_number(tmp_path, line, reason):
    with pytest.raises(Refused, match=f"fields.csv line 4: .*{reason}"):
        read(tmp_path, f"field,css,xpath,regex\nok,p,,\n\n{line}\n")


def test_a_file_without_a_header_is_refused(tmp_path):
    with pytest.raises(Refused, match="no header"):
        read(tmp_path, "owner,.page-owner\n")


def test_a_crawl_that_would_end_in_a_build_is_refused_before_any_request(web):
    web.write_names()
    (web.census / "fields.csv").write_text("field,css\nx,p[")
    assert "line 2" in webcensus("crawl", web.origin, "--census", web.census, status=2).stderr
    assert web.log == []
