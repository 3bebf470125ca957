"""Read a Word, Excel or PowerPoint file in Office Open XML (ECMA-376), a zip of XML parts.

Parts are parsed as they are unpacked, and no tree is built. Names are taken without their namespaces, which differ
between the standard's strict and transitional forms.
"""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple
from urllib.parse import unquote
from xml.parsers import expat
from zipfile import ZipFile

from webcensus.web import limits
from webcensus.web.documents.contents import Contents, State
from webcensus.web.documents.formats import COMPOUND_MAGIC, ZIP_MAGIC, Format

_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")  # MS-OFFCRYPTO 2.3.4.4
_FORMATS = {"document": Format.DOCX, "workbook": Format.XLSX, "presentation": Format.PPTX}  # by the root element
_BESIDE_THE_BODY = ("footnotes", "endnotes", "header", "footer")
_BREAKS = {"p", "br", "cr", "tab", "c"}
_UNSHOWN = {"Fallback", "moveFrom", "rPh"}  # a second form of a drawing, text that was moved away, and readings
_HYPERLINK = re.compile(r'\s*HYPERLINK(?:\s+"([^"]+)"|\(\s*"([^"]+)"\s*[,)])', re.I)  # Word's field; Excel's formula
_PIECE_BYTES = 64 * 1024

Attributes = dict[str, str]


class _Event(NamedTuple):
    name: str
    attributes: Attributes | None  # None as the element ends
    text: str = ""  # as it ends, what stood between its last child and its end


class _Relation(NamedTuple):
    kind: str
    target: str  # a part's name, or a URL
    is_external: bool


class _Enough(Exception):
    """A limit is reached."""


def read_office(body: bytes, expected: Format | None) -> Contents:
    """Its format is None if it is no such file and nothing said that it was."""
    contents = Contents(expected)
    if not body.startswith(ZIP_MAGIC):
        is_locked = body.startswith(COMPOUND_MAGIC) and _ENCRYPTED in body
        contents.failure = State.LOCKED if is_locked else State.OTHER_FORMAT
        return contents
    try:
        with ZipFile(BytesIO(body)) as archive:
            _Package(archive, contents).read()
    except _Enough:
        contents.is_cut = True
    except MemoryError:
        raise
    except Exception as error:  # zipfile, its codecs and expat each have errors of their own
        is_locked = isinstance(error, RuntimeError) and "encrypted" in str(error)
        contents.failure = State.LOCKED if is_locked else State.DAMAGED
    return contents


class _Package:
    def __init__(self, archive: ZipFile, contents: Contents) -> None:
        self._archive, self._contents = archive, contents
        self._names = {unquote(name).replace("\\", "/").lower(): name for name in archive.namelist()}
        self._room = limits.DOCUMENT_UNPACKED_BYTES
        self._strings: list[str] = []

    def read(self) -> None:
        contents, top = self._contents, {each.kind: each.target for each in self._relations("").values()}
        main = top.get("officeDocument", "")
        if (root := next(self._events(main), None)) is None or root.name not in _FORMATS:
            contents.failure = State.DAMAGED if main and root is None else State.OTHER_FORMAT
            return
        contents.format = _FORMATS[root.name]
        contents.title = self._property(top.get("core-properties", ""), "title")
        relations = self._relations(main)
        if contents.format is Format.DOCX:
            # Only a program that lays the text out can count pages, so this is the count that the last one saved.
            pages = self._property(top.get("extended-properties") or top.get("extendedProperties", ""), "Pages")
            contents.page_count = int(pages) or None if re.fullmatch(r"[0-9]{1,8}", pages) else None
            parts = [main, *(each.target for each in relations.values() if each.kind in _BESIDE_THE_BODY)]
        else:
            listed = [each.attributes or {} for each in self._events(main) if each.name in ("sheet", "sldId")]
            parts = [relations[each["r:id"]].target for each in listed if each.get("r:id") in relations]
            contents.page_count = len(parts)
        for each in relations.values():
            if each.kind == "sharedStrings":
                self._read_strings(each.target)
        for part in parts:
            contents.is_cut |= part not in self._names
            self._read_part(part)
        contents.has_images = any("/media/" in name for name in self._names)

    def _read_strings(self, part: str) -> None:
        """A workbook keeps its cells' texts in one list. Some of it is still of use if that takes half the room."""
        pieces, least_room = [], self._room / 2
        for name, attributes, text in self._shown_events(part):
            if name == "t":
                pieces.append(text)
            elif name == "si" and attributes is None:
                self._strings.append("".join(pieces))
                pieces.clear()
                if self._room < least_room:
                    self._contents.is_cut = True
                    return

    def _read_part(self, part: str) -> None:
        contents, relations = self._contents, self._relations(part)
        cell_type, field_code, target, anchor_from = "", "", "", 0
        for name, attributes, text in self._shown_events(part):
            if attributes is not None:
                found, step = "", attributes.get("fldCharType")
                if name == "c":
                    cell_type = attributes.get("t", "")
                elif name in ("hyperlink", "hlinkClick"):
                    relation = relations.get(attributes.get("r:id", ""))
                    found = relation.target if relation and relation.is_external else ""
                elif name == "fldSimple":
                    found = _hyperlink_in(attributes.get("instr", ""))
                elif step:
                    found, field_code = _hyperlink_in(field_code), ""
                if target and (found or step == "end"):
                    target = self._end_link(target, anchor_from)
                if found:
                    target, anchor_from = found, len(contents.pieces)
                continue
            if name == "t":
                contents.add(text)
            elif name == "v":
                contents.add(self._shared(text) if cell_type == "s" else text)
            elif name == "instrText":
                field_code += text
            elif name == "f" and not target:
                target, anchor_from = _hyperlink_in(text), len(contents.pieces)
            elif name == "noBreakHyphen":
                contents.add("-")
            elif name in _BREAKS and contents.pieces and contents.pieces[-1] != " ":
                contents.add(" ")
            # On a slide, a link is a property of one run of text, or of a shape.
            is_run = contents.format is Format.PPTX and name in ("r", "cNvPr")
            if target and (is_run or name in ("hyperlink", "fldSimple", "c", "p", "docPr")):
                target = self._end_link(target, anchor_from)
            if contents.is_full:
                raise _Enough

    def _end_link(self, target: str, anchor_from: int) -> str:
        if not target.startswith("#"):
            anchor = "".join(self._contents.pieces[anchor_from : anchor_from + limits.ANCHOR_LENGTH])
            self._contents.references.append((target, anchor[: 2 * limits.ANCHOR_LENGTH]))
        return ""

    def _shared(self, number: str) -> str:
        with suppress(ValueError, IndexError):
            return self._strings[int(number)]
        return ""

    def _property(self, part: str, name: str) -> str:
        """A file whose properties are damaged still opens."""
        with suppress(expat.ExpatError):
            return next((each.text for each in self._events(part) if each.name == name and each.text), "").strip()
        return ""

    def _relations(self, part: str) -> dict[str, _Relation]:
        folder, name = posixpath.split(part)
        found = {}
        for _, attributes, _ in self._events(posixpath.join(folder, "_rels", f"{name}.rels")):
            if attributes and "Target" in attributes:
                target, is_external = attributes["Target"], attributes.get("TargetMode") == "External"
                if not is_external:
                    target = posixpath.normpath(posixpath.join("/", folder, unquote(target))).lstrip("/").lower()
                kind = attributes.get("Type", "").rpartition("/")[2]
                found[attributes.get("Id", "")] = _Relation(kind, target, is_external)
        return found

    def _shown_events(self, part: str) -> Iterator[_Event]:
        depth = 0
        for event in self._events(part):
            if event.name in _UNSHOWN:
                depth += -1 if event.attributes is None else 1
            elif not depth:
                yield event

    def _events(self, part: str) -> Iterator[_Event]:
        """None for a part that is missing."""
        if part not in self._names:
            return
        events: list[_Event] = []
        text: list[str] = []

        def start(name: str, attributes: Attributes) -> None:
            text.clear()
            events.append(_Event(name.rpartition(" ")[2], {_attribute(key): each for key, each in attributes.items()}))

        def end(name: str) -> None:
            events.append(_Event(name.rpartition(" ")[2], None, "".join(text)))
            text.clear()

        def refuse_doctype(*_: object) -> None:
            raise expat.ExpatError("the standard forbids a DTD, whose entities can multiply")

        parser = expat.ParserCreate(namespace_separator=" ")
        parser.buffer_text, parser.StartDoctypeDeclHandler = True, refuse_doctype
        parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, text.append
        with self._archive.open(self._names[part]) as file:
            while piece := file.read(_PIECE_BYTES):
                self._room -= len(piece)
                if self._room < 0:
                    raise _Enough
                parser.Parse(piece)
                yield from events
                events.clear()
        parser.Parse(b"", True)
        yield from events


def _attribute(name: str) -> str:
    """A slide has both an `id` and the `r:id` of its relation."""
    return "r:id" if name.endswith("relationships id") else name.rpartition(" ")[2]


def _hyperlink_in(code: str) -> str:
    match = _HYPERLINK.match(code)
    return match[1] or match[2] if match else ""
