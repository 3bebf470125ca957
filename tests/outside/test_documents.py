"""Real PDF and Office files, from several editors."""

from tests.support.archives import http, warc
from tests.support.commands import latest, webcensus

# Its state, title, page count and the start of its text.
EXPECTED = {
    "crazyones-pdfa.pdf": ("read", None, 1, "The Crazy Ones October 14, 1998"),
    "google-doc-document.pdf": ("read", "PDF Example Document", 1, "Example document Beautiful is better than ugly."),
    "imagemagick-images.pdf": ("only_images", "imagemagick-images", 6, ""),
    "libre-office-link.pdf": ("read", None, 1, "This is a link to an awesome blog."),
    "libreoffice-writer-password.pdf": ("locked", None, None, ""),
    "aut-test-fixtures.pptx": ("read", None, 1, "Archives Unleashed"),
    "test-aut-fixtures.docx": ("read", None, None, "Archives unleashed"),
    "test-aut-fixture.xlsx": ("read", None, 1, "archives unleashed"),
    "cost-analysis.pdf": ("read", "The Cost of a WARC: Analyzing Web Archives in the Cloud", 4, "The Cost of a WARC"),
    "Presentation-4.pdf": ("read", None, 27, "Cost of a WARC Analyzing Web Archives in the Cloud"),
}


def test_every_file_gives_its_text_or_its_reason(shared, tmp_path):
    folder, census, loose = shared / "data/documents", tmp_path / "census", tmp_path / "loose.warc"
    answers = {path.name: http(path.read_bytes(), media_type="binary/octet-stream") for path in folder.glob("*.pdf")}
    loose.write_bytes(b"".join(warc(f"http://a.example/{name}", answer) for name, answer in answers.items()))
    webcensus("import", loose, *folder.glob("*.warc.gz"), "--census", census, "--no-build")
    rows = {url: row for url, row in latest(census).items() if row["document_format"]}
    found = {url.partition("?")[0].replace("%20", "/").rpartition("/")[2]: row for url, row in rows.items()}
    assert found.keys() == EXPECTED.keys()
    for name, (state, title, pages, start) in EXPECTED.items():
        row = found[name]
        assert (row["document_state"], row["title"], row["page_count"]) == (state, title, pages), name
        assert (row["text"] or "")[: len(start) or 1] == start, name
    assert [link["url"] for link in found["libre-office-link.pdf"]["links"]] == ["https://martin-thoma.com/"]
