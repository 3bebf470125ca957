"""Read a PDF with PDFium, the library in Chromium. It may hang or crash, so give it a process of its own."""

import ctypes
from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from webcensus.web import limits
from webcensus.web.documents.contents import Contents, State
from webcensus.web.documents.formats import Format

_HEADER_WITHIN = 1024  # as Acrobat allows


def read_pdf(body: bytes) -> Contents:
    contents = Contents(Format.PDF)
    try:
        pdf = pdfium.PdfDocument(body)
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        is_pdf = b"%PDF-" in body[:_HEADER_WITHIN]
        contents.failure = State.LOCKED if is_locked else State.DAMAGED if is_pdf else State.OTHER_FORMAT
        return contents
    with closing(pdf):
        contents.title, contents.page_count, contents.is_tagged = _title(pdf), len(pdf), pdf.is_tagged()
        pages_read = 0
        for number in range(min(len(pdf), limits.DOCUMENT_PAGES)):
            if contents.is_full:
                break
            try:
                _read_page(pdf, number, contents)
                pages_read += 1
            except pdfium.PdfiumError:
                continue
        contents.is_cut = pages_read < len(pdf)
    contents.failure = None if pages_read else State.DAMAGED
    return contents


def _title(pdf: pdfium.PdfDocument) -> str:
    buffer = ctypes.create_string_buffer(raw.FPDF_GetMetaText(pdf, b"Title", None, 0))
    raw.FPDF_GetMetaText(pdf, b"Title", buffer, len(buffer))
    return buffer.raw.decode("utf-16-le", errors="replace")


def _read_page(pdf: pdfium.PdfDocument, number: int, contents: Contents) -> None:
    with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
        # Some makers of scans put a label beyond the page's edge. The bounded text tells, but runs words together.
        shown = text.get_text_range() if text.get_text_bounded().strip() else ""
        contents.add(shown + " ")
        # Letters that were turned into outlines are pictures too.
        contents.has_images |= not shown.strip() and raw.FPDFPage_CountObjects(page) > 0
        last = None
        for target, box in _links(pdf, page):
            anchor = text.get_text_bounded(box.left, min(box.bottom, box.top), box.right, max(box.bottom, box.top))
            if target == last:  # a link that wraps has a box for each line
                anchor = f"{contents.references.pop()[1][: limits.ANCHOR_LENGTH]} {anchor}"
            contents.references.append((target, anchor[: 2 * limits.ANCHOR_LENGTH]))
            last = target


def _links(pdf: pdfium.PdfDocument, page: pdfium.PdfPage) -> Iterator[tuple[str, raw.FS_RECTF]]:
    position, link = ctypes.c_int(0), raw.FPDF_LINK()
    while raw.FPDFLink_Enumerate(page, position, link):
        action = raw.FPDFLink_GetAction(link)
        if action and raw.FPDFAction_GetType(action) == raw.PDFACTION_URI:
            buffer, box = ctypes.create_string_buffer(raw.FPDFAction_GetURIPath(pdf, action, None, 0)), raw.FS_RECTF()
            raw.FPDFAction_GetURIPath(pdf, action, buffer, len(buffer))
            raw.FPDFLink_GetAnnotRect(link, box)
            if target := _target(buffer.raw[:-1]):
                yield target, box


def _target(written: bytes) -> str:
    """It should be ASCII. Other bytes are sent as they stand, unless they are marked as a PDF's Unicode text."""
    if written.startswith(b"\xfe\xff"):
        return written.decode("utf-16", errors="replace").strip()
    return "".join(chr(byte) if byte < 128 else f"%{byte:02X}" for byte in written.partition(b"\0")[0]).strip()
