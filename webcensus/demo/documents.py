"""The model web's PDF files. Each knows what it holds, because it is built from that."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from webcensus.demo.sites import Site
from webcensus.demo.words import SUBJECTS


@dataclass(frozen=True)
class Pdf:
    sheets: tuple[str, ...]  # the text of each page. An empty one has a drawing instead
    title: str | None = None
    links: tuple[str, ...] = ()
    is_tagged: bool = False
    is_damaged: bool = False
    media_type: str = "application/pdf"
    status: int = 200

    @property
    def state(self) -> Literal["read", "only_images", "damaged"]:
        return "damaged" if self.is_damaged else "read" if any(self.sheets) else "only_images"

    @cached_property
    def body(self) -> bytes:
        """As ISO 32000 lays a file out: numbered objects, a table of their offsets, and a trailer."""
        if self.is_damaged:
            return b"%PDF-1.4\n" + bytes(500)
        kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(self.sheets)))
        objects = [
            f"<</Type/Catalog/Pages 2 0 R{'/MarkInfo<</Marked true>>' * self.is_tagged}>>",
            f"<</Type/Pages/Count {len(self.sheets)}/Kids[{kids}]>>",
            "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
            f"<</Title<FEFF{self.title.encode('utf-16-be').hex()}>>>" if self.title else "<<>>",
        ]
        for number, text in enumerate(self.sheets):
            drawn = f"BT /F 12 Tf 72 720 Td <{text.encode('cp1252').hex()}> Tj ET" if text else "72 72 99 99 re f"
            links = "".join(
                f"<</Subtype/Link/Rect[70 715 600 735]/A<</S/URI/URI<{url.encode().hex()}>>>>>"
                for url in self.links * (number == 0)
            )
            objects += [
                f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
                f"/Contents {6 + 2 * number} 0 R/Annots[{links}]>>",
                f"<</Length {len(drawn)}>>\nstream\n{drawn}\nendstream",
            ]
        file, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
        for number, each in enumerate(objects, 1):
            table += f"{len(file):010} 00000 n \n"
            file += f"{number} 0 obj\n{each}\nendobj\n"
        trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R/Info 4 0 R>>\nstartxref\n{len(file)}\n%%EOF\n"
        return (file + table + trailer).encode()


DAMAGED = Pdf((), is_damaged=True)


def report(site: Site, number: int, cited: Site) -> Pdf:
    """Some are scans, some are damaged, and some come with a type that says nothing."""
    kind, words = (site.number + number) % 7, list(SUBJECTS[site.subject])
    if kind == 5:
        return DAMAGED
    if kind == 6:
        return Pdf(("", ""))
    return Pdf(
        tuple(" ".join(words[page : page + 4]) for page in range(1 + number % 3)),
        title=f"Report {number}" if kind % 2 else None,
        links=(cited.url_of(0), f"http://{site.home_host}/withdrawn/{number}"),
        is_tagged=kind < 2,
        media_type="application/octet-stream" if kind == 4 else "application/pdf",
    )
