"""Office files written part by part, as ECMA-376 lays them out, and PDFs that ask for too much."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

OFFICE = "application/vnd.openxmlformats-officedocument"
DOCX, XLSX = f"{OFFICE}.wordprocessingml.document", f"{OFFICE}.spreadsheetml.sheet"
_SCHEMAS = "http://schemas.openxmlformats.org"
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main" xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main" '
    f'xmlns:p="{_SCHEMAS}/presentationml/2006/main" xmlns:a="{_SCHEMAS}/drawingml/2006/main" '
    f'xmlns:mc="{_SCHEMAS}/markup-compatibility/2006" xmlns:r="{_RELATIONS}"'
)
# What wraps a file that has a password, as far as it matters here.
LOCKED = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(1000) + "EncryptedPackage".encode("utf-16-le")


def part(root, content):
    return f"<{root} {NAMESPACES}>{content}</{root}>"


def relations(*pairs):
    """Each a kind and a target. Their ids are `r0`, `r1` and so on."""
    each = (
        f'<Relationship Id="r{number}" Type="{_RELATIONS}/{kind}" Target="{target}"'
        + ' TargetMode="External"' * (kind == "hyperlink")
        + "/>"
        for number, (kind, target) in enumerate(pairs)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{"".join(each)}</Relationships>'


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def package(main, parts, title=""):
    top = [("officeDocument", main), ("core-properties", "docProps/core.xml"), ("extended-properties", "/app.xml")]
    core = f'<coreProperties xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{title}</dc:title></coreProperties>'
    return zipped(
        {"[Content_Types].xml": "<Types/>", "_rels/.rels": relations(*top), "docProps/core.xml": core} | parts
    )


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def docx(content, *links, title="", parts=None):
    """The first paragraph ends with a link to each of `links`."""
    anchors = "".join(f'<w:hyperlink r:id="r{n}">{run(" link")}</w:hyperlink>' for n in range(len(links)))
    content = content if content.startswith("<") else f"<w:p>{run(content)}{anchors}</w:p>"
    own = {
        "word/document.xml": part("w:document", f"<w:body>{content}</w:body>"),
        "word/_rels/document.xml.rels": relations(*(("hyperlink", link) for link in links)),
    }
    return package("word/document.xml", own | (parts or {}), title)


def _pdf(resources, *streams):
    """Without a table of offsets, which a reader rebuilds."""
    page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Resources %s/Contents 4 0 R>>" % resources
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Count 1/Kids[3 0 R]>>", page]
    for more, packed in streams:
        objects.append(b"<<%s/Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (more, len(packed), packed))
    numbered = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + numbered + b"trailer\n<</Root 1 0 R>>\n%%EOF\n"


def endless_pdf():
    """Each of twelve drawings draws the next ten times."""
    names = b"<</XObject<<%s>>>>" % b"".join(b"/X%d %d 0 R" % (n, n + 5) for n in range(12))
    form = b"/Subtype/Form/BBox[0 0 9 9]/Resources " + names
    forms = [(form, zlib.compress(b"q Q " * 2000 + b"/X%d Do " % (n + 1) * 10)) for n in range(12)]
    return _pdf(names, (b"", zlib.compress(b"/X0 Do")), *forms)


def swelling_pdf():
    """Its one page unpacks to 2 GiB: a block that is flushed in full can be repeated."""
    packer = zlib.compressobj()
    first, block = (packer.compress(b" " * 2**20) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return _pdf(b"<<>>", (b"", first + block * 2047))
