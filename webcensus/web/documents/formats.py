"""Which bodies are documents. Servers often give them a wrong or a generic type, so their first bytes decide."""

import re
from enum import StrEnum


class Format(StrEnum):
    PDF = "pdf"
    DOCX = "docx"
    XLSX = "xlsx"
    PPTX = "pptx"


_OFFICE = "application/vnd.openxmlformats-officedocument"
MEDIA_TYPES = {
    Format.PDF: "application/pdf",
    Format.DOCX: f"{_OFFICE}.wordprocessingml.document",
    Format.XLSX: f"{_OFFICE}.spreadsheetml.sheet",
    Format.PPTX: f"{_OFFICE}.presentationml.presentation",
}
DECLARED = {media_type: each for each, media_type in MEDIA_TYPES.items()} | {"application/x-pdf": Format.PDF}
MACROS = {
    "declared_document_format(media_type)": "case media_type {} end".format(
        " ".join(f"when '{media_type}' then '{each}'" for media_type, each in DECLARED.items())
    ),
    "document_media_type(document_format)": "case document_format {} end".format(
        " ".join(f"when '{each}' then '{media_type}'" for each, media_type in MEDIA_TYPES.items())
    ),
}

ZIP_MAGIC = b"PK\x03\x04"
COMPOUND_MAGIC = b"\xd0\xcf\x11\xe0"  # the older Office formats, and the wrapper of a newer file with a password
_PDF = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,1000}%PDF-\d")
# A zip's first entry has its name 30 bytes in.
_PACKAGE = re.compile(rb"PK\x03\x04.{26}(?:\[Content_Types\]\.xml|(?:_rels|docProps|customXml|word|xl|ppt)/)", re.S)
TELLING_BYTES = 64
_VAGUE_TYPE = re.compile(
    r"octet|binary|download|attachment|unknown|pdf|acrobat|[/-]zip|ms-?(?:word|excel|powerp)|office"
)
_EXTENSION = re.compile(r"\.(pdf|docx|xlsx|pptx)(?![\w./-])", re.I)


def named_format(url: str, content_disposition: str = "") -> Format | None:
    """By the file's name, which may also stand in the query, as in `get?file=a.pdf`."""
    match = _EXTENSION.search(content_disposition) or _EXTENSION.search(url)
    return Format(match[1].lower()) if match else None


def may_hide_a_document(media_type: str, named: Format | None) -> bool:
    """Whether a body of this type, which is no text, is worth a look at its first bytes."""
    return bool(named or _VAGUE_TYPE.search(media_type))


def is_pdf(start: bytes) -> bool:
    return _PDF.match(start) is not None


def looks_like_a_document(start: bytes, named: Format | None) -> bool:
    """Only the whole of a zip tells which Office format it has, if any."""
    is_named_office = named not in (None, Format.PDF) and start.startswith((ZIP_MAGIC, COMPOUND_MAGIC))
    return is_pdf(start) or is_named_office or _PACKAGE.match(start) is not None
