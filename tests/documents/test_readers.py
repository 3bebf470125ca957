"""What PDF and Office files give, through the functions that live and archived answers share."""

import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.archives import http
from tests.support.documents import (
    DOCX,
    LOCKED,
    XLSX,
    docx,
    endless_pdf,
    package,
    part,
    relations,
    run,
    swelling_pdf,
    zipped,
)
from webcensus.archives.captures import capture_of_record
from webcensus.archives.filters import Filters
from webcensus.archives.readers.records import Record
from webcensus.demo.documents import Pdf
from webcensus.pipelines.isolation import IsolatedReader
from webcensus.web import limits
from webcensus.web.documents.office import read_office
from webcensus.web.documents.pdf import read_pdf

A = "http://a.example"
PDF = Pdf(("First page", "Café"), "Règles", (f"{A}/a", "b#part", "www.b.example/c", "http://[bad"), is_tagged=True)


@pytest.fixture(scope="module")
def reader():
    yield (reader := IsolatedReader(3))
    reader.close()


def archived(reader, body, media_type="application/pdf", path="/files/x", filters=Filters(), **headers):  # noqa: B008
    block = http(body, media_type=media_type, **headers)
    fields = {"warc-type": "response", "warc-target-uri": A + path, "warc-date": "2010-06-01T12:00:00Z"}
    return capture_of_record(Record(0, fields, block, len(block)), filters, reader)


def links_in(contents):
    return [(link.url, link.anchor) for link in contents.links(A + "/files/x")]


def test_a_pdf_gives_its_title_text_pages_tags_and_links(reader):
    found = archived(reader, PDF.body, X_Robots_Tag="noindex")
    assert (found.title, found.text, found.words, found.page_count) == ("Règles", "First page Café", 4, 2)
    assert (found.document_state, found.is_tagged, found.is_noindex, found.is_nofollow) == ("read", True, True, False)
    assert (found.is_page, found.body, found.bytes) == (False, None, len(PDF.body))
    assert [(link.url, link.kind) for link in found.links] == [
        (f"{A}/a", "document"),
        (f"{A}/files/b", "document"),
        ("http://www.b.example/c", "document"),
        ("http://[bad", "invalid"),
    ]
    assert found.links.anchors[0] == "First page"


@pytest.mark.parametrize(
    ("body", "media_type", "path", "headers", "expected"),
    [
        *(
            (body, media_type, "/x", {}, (name, "read"))
            for name, body in (("pdf", PDF.body), ("docx", docx("words")))
            for media_type in (None, "text/html", "text/plain", "application/octet-stream", "application/msword", XLSX)
        ),
        (docx("words"), "application/pdf", "/x", {}, ("docx", "read")),
        (PDF.body, "image/jpeg", "/get?file=a.PDF&x", {}, ("pdf", "read")),
        (PDF.body, "image/jpeg", "/x", {"Content_Disposition": 'attachment; filename="a.pdf"'}, ("pdf", "read")),
        (gzip.compress(PDF.body), "application/download", "/x", {"Content_Encoding": "gzip"}, ("pdf", "read")),
        (b"a warning from PHP\n" + PDF.body, "application/pdf", "/x", {}, ("pdf", "read")),
        (Pdf(("",)).body, "application/pdf", "/x", {}, ("pdf", "only_images")),
        (docx("<w:p/>", parts={"word/media/1.png": ""}), DOCX, "/x", {}, ("docx", "only_images")),
        (docx("<w:p/>"), DOCX, "/x", {}, ("docx", "empty")),
        (LOCKED, "application/octet-stream", "/a.xlsx", {}, ("xlsx", "locked")),
        (b"%PDF-1.4 and no more", "application/pdf", "/x", {}, ("pdf", "damaged")),
        (docx("words")[:-200], DOCX, "/x", {}, ("docx", "damaged")),
        (docx("<w:p>"), DOCX, "/x", {}, ("docx", "damaged")),
        (b"<title>Sign in</title>", "application/pdf", "/x", {}, ("pdf", "other_format")),
        (LOCKED[:500], DOCX, "/x", {}, ("docx", "other_format")),
        (PDF.body, "application/pdf", "/x", {"Content_Length": 99_999}, ("pdf", "cut_short")),
        (PDF.body + bytes(limits.BODY_BYTES), "application/pdf", "/x", {}, ("pdf", "too_large")),
        (gzip.compress(PDF.body + bytes(2**25), 1), None, "/x", {"Content_Encoding": "gzip"}, ("pdf", "too_large")),
        (b"<p>Files begin with %PDF-1.4", "text/html", "/a.pdf", {}, (None, None)),
        (zipped({"a.txt": "a"}), "application/zip", "/a.zip", {}, (None, None)),
        (package("visio/d.xml", {"visio/d.xml": "<VisioDocument/>"}), "application/zip", "/x", {}, (None, None)),
        (LOCKED[:500], "application/msword", "/a.doc", {}, (None, None)),
    ],
    ids=lambda value: str(value)[-20:] if not isinstance(value, bytes) else "",
)
def test_the_content_decides_the_format_and_the_link_is_sound_whatever_the_state(
    reader, body, media_type, path, headers, expected
):
    found = archived(reader, body, media_type, path, **headers)
    assert (found.document_format, found.document_state, found.outcome) == (*expected, "ok")
    assert found.is_page == body.startswith(b"<p>")


def test_unread_documents_have_no_state_and_are_no_pages(reader):
    for media_type in ("application/pdf", "text/html"):
        found = archived(reader, PDF.body, media_type, filters=Filters(reads_documents=False))
        assert (found.document_state, found.text, found.is_page, len(found.links)) == (None, None, False, 0)


def test_a_file_that_asks_for_too_much_costs_only_itself(reader, capfd):
    bomb = docx("<w:p><w:r><w:t>" + "a" * 2 * limits.DOCUMENT_UNPACKED_BYTES + "</w:t></w:r></w:p>")
    laughs = docx("", parts={"word/document.xml": '<!DOCTYPE d [<!ENTITY a "ha">]><document><t>&a;</t></document>'})
    for body, states in (
        (endless_pdf(), {"too_complex"}),
        (swelling_pdf(), {"too_complex"}),
        (bomb, {"too_large", "too_complex"}),
        (laughs, {"damaged"}),
        (PDF.body, {"read"}),
    ):
        found = archived(reader, body, DOCX)
        assert (found.document_state in states, found.outcome) == (True, "ok"), found.document_state
    assert capfd.readouterr().err == ""


def test_a_long_document_is_read_in_part(monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_PAGES", 1)
    found = read_pdf(PDF.body)
    assert (found.state(), found.text(), found.page_count) == ("read_in_part", "First page", 2)
    monkeypatch.setattr(limits, "DOCUMENT_TEXT_LENGTH", 5)
    found = read_office(docx("one two"), None)
    assert (found.state(), found.text()) == ("read_in_part", "one t")


def field(step):
    return f'<w:r><w:fldChar w:fldCharType="{step}"/></w:r>'


def test_word_gives_what_it_shows_and_all_three_forms_of_a_link():
    code = "".join(
        f"<w:r><w:instrText>{piece}</w:instrText></w:r>" for piece in (' HYPERLINK "http://a.', 'example/2"')
    )
    body = (
        f"<w:p>{run('Un')}{run('broken')}<w:r><w:tab/></w:r><w:hyperlink r:id='r0'>{run('one')}</w:hyperlink></w:p>"
        f"<w:p>{field('begin')}{code}{field('separate')}{run('two')}{field('end')}{run(' and ')}"
        f"<w:fldSimple w:instr='HYPERLINK \"/3\"'>{run('three')}</w:fldSimple></w:p>"
        f"<w:p><w:hyperlink w:anchor='top'>{run('up')}</w:hyperlink><w:del><w:delText>gone</w:delText></w:del></w:p>"
        f"<mc:Choice><w:p>{run('box')}</w:p></mc:Choice><mc:Fallback><w:p>{run('box')}</w:p></mc:Fallback>"
    )
    parts = {
        "word/_rels/document.xml.rels": relations(
            ("hyperlink", A + "/1"), ("footnotes", "Notes.xml"), ("hyperlink", A)
        ),
        "word/notes.xml": part("w:footnotes", f"<w:p>{run('note')}</w:p>"),
        "app.xml": "<Properties><Pages>7</Pages></Properties>",
    }
    found = read_office(docx(body, title="A &amp; B", parts=parts), None)
    assert (found.title, found.text(), found.page_count) == ("A & B", "Unbroken one two and three up box note", 7)
    assert links_in(found) == [(A + "/1", "one"), (A + "/2", "two"), (A + "/3", "three")]


def test_excel_gives_its_cells_in_order_and_its_links():
    cells = (
        '<c t="s"><v>1</v></c><c><v>42</v></c><c t="inlineStr"><is><t>inline</t></is></c><c t="s"><v>0</v></c>'
        '<c t="str"><f>HYPERLINK("/2","two")</f><v>two</v></c><c t="str"><f>HYPERLINK("/"&amp;A1)</f><v>made</v></c>'
    )
    parts = {
        "xl/workbook.xml": part("workbook", '<sheets><sheet sheetId="1" r:id="r0"/></sheets>'),
        "xl/_rels/workbook.xml.rels": relations(("worksheet", "/xl/s/1.xml"), ("sharedStrings", "strings.xml")),
        "xl/strings.xml": part(
            "sst", "<si><t>東京</t><rPh><t>ト</t></rPh></si><si><r><t>a</t></r><r><t>b</t></r></si>"
        ),
        "xl/s/1.xml": part("worksheet", f'<row>{cells}</row><hyperlink ref="A1" r:id="r0"/>'),
        "xl/s/_rels/1.xml.rels": relations(("hyperlink", A + "/1")),
    }
    found = read_office(package("xl/workbook.xml", parts), None)
    assert (found.format, found.text(), found.page_count) == ("xlsx", "ab 42 inline 東京 two made", 1)
    assert links_in(found) == [(A + "/2", "two"), (A + "/1", None)]


def test_powerpoint_gives_its_slides_in_the_order_of_the_show():
    linked = '<a:r><a:rPr><a:hlinkClick r:id="r0"/></a:rPr><a:t>see</a:t></a:r><a:r><a:t> more</a:t></a:r>'
    parts = {
        "ppt/p.xml": part("p:presentation", '<p:sldId id="256" r:id="r1"/><p:sldId id="257" r:id="r0"/>'),
        "ppt/_rels/p.xml.rels": relations(("slide", "slides/1.xml"), ("slide", "slides/2.xml")),
        "ppt/slides/1.xml": part("p:sld", f"<a:p>{linked}</a:p>"),
        "ppt/slides/_rels/1.xml.rels": relations(("hyperlink", A + "/1")),
        "ppt/slides/2.xml": part("p:sld", "<a:p><a:r><a:t>First</a:t></a:r></a:p>"),
    }
    found = read_office(package("ppt/p.xml", parts), None)
    assert (found.format, found.text(), found.page_count) == ("pptx", "First see more", 2)
    assert links_in(found) == [(A + "/1", "see")]


@settings(max_examples=100)
@given(st.lists(st.tuples(st.floats(0, 0.999), st.integers(0, 255)), min_size=1, max_size=8))
def test_a_file_with_any_bytes_changed_gives_a_state(changes):
    for body, read in ((PDF.body, read_pdf), (docx("words", A), lambda body: read_office(body, None))):
        changed = bytearray(body)
        for place, byte in changes:
            changed[int(place * len(body))] = byte
        found = read(bytes(changed))
        assert found.state() != "read" or found.text()
        assert all(link.url.encode() or link.kind == "invalid" for link in found.links(A))
