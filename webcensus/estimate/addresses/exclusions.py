"""A file of addresses that must be left alone. A line that cannot be read refuses the file, never the line."""

import re
from collections.abc import Iterator
from ipaddress import IPv4Address, ip_network

from webcensus.errors import Refused
from webcensus.estimate.addresses.frame import Frame, Span
from webcensus.lists.cells import is_comment, is_url, quoted
from webcensus.lists.formats import tables_in
from webcensus.lists.source import bytes_of, name_of
from webcensus.lists.table import Cells, Table

_QUAD = r"\d+\.\d+\.\d+\.\d+"
_ENTRY = re.compile(rf"({_QUAD})(?:\s*(?:[-–—]|to)\s*({_QUAD})|\s*/\s*([\d.]+))?(?![^\s,;|\"'])[\s,;|\"']*", re.ASCII)
_IPV6 = re.compile(r"[\da-f]*:[\da-f]*:[\da-f:.]*(?:/\d+)?(?![^\s,;|])", re.I)
_BEGINS_LIKE_ONE = re.compile(r"(?!\d\d?\.\d\d?\.\d{4}\b|\d{4}\.)[\"']?\d+\.\d+\.[\d*]")  # and is no date
_JOINS = re.compile(r"(?:[-–—/]|to\s|to$)")
_BOUNDS = re.compile(r"(?:start|first|from|begin|low).*\t(?:end|last|to|high)", re.I)
_PREFIX_LENGTH = re.compile(r"(?:sub)?(?:net)?[ _]?mask|prefix[ _]?(?:len(?:gth)?)?|bits|cidr", re.I)
_SHOWN = 20
_FORMS = "Write each as 192.0.2.7, 192.0.2.0/24 or 192.0.2.7-192.0.2.20, and begin remarks with #."


def read_exclusions(path: str) -> Frame:
    tables = tables_in(bytes_of(path), name_of(path), "1")
    if not any(table.rows or table.unreadable for table in tables):  # as a failed export would leave it
        raise Refused(f"{name_of(path)} is empty. If nothing is to be excluded, leave out --exclude.")
    spans: list[Span] = []
    problems: list[str] = []
    for table in tables:
        problems += [f"{table.name} {table.unit} {line}: {reason}" for line, reason in _read(table, spans)]
    if problems:
        more = [f"and {len(problems) - _SHOWN:,} more"] * (len(problems) > _SHOWN)
        raise Refused("\n".join([*problems[:_SHOWN], *more, _FORMS]))
    return Frame(spans)


def _read(table: Table, spans: list[Span]) -> Iterator[tuple[int, str]]:
    yield from table.unreadable
    rows = [(line, cells) for line, cells in table.rows if table.keys or not is_comment(cells)]
    first = next((n for n, (_, cells) in enumerate(rows) if any(map(_is_meant, cells))), None)
    if first is None:
        yield from [(line, f"{quoted(' '.join(cells))} is no address") for line, cells in rows[:1]]
        return
    header = table.keys or (rows[first - 1][1] if first else ())
    for line, cells in rows[first:]:
        try:
            spans += [] if cells == header else _spans_in(cells, header)
        except ValueError as reason:
            yield line, f"{quoted(', '.join(filter(None, cells)))}: {reason}"


def _is_meant(cell: str) -> bool:
    """Whether it is surely no title or heading."""
    return bool(_BEGINS_LIKE_ONE.match(cell) or _IPV6.match(cell) or (" " not in cell and is_url(cell)))


def _spans_in(cells: Cells, header: Cells) -> list[Span]:
    """Words may stand beside the addresses."""
    texts = _joined(cells, header)
    entries = [entry for text in texts for entry in _entries(text)]
    if not entries and not any(map(_IPV6.match, texts)):  # no IPv6 address is ever drawn
        raise ValueError("no IPv4 address")
    if len(entries) == 2 and not any(entry[2] or entry[3] for entry in entries):
        if not _BOUNDS.search("\t".join(header)):
            raise ValueError("two addresses, which may be the ends of a range; join them with - or give each a line")
        return [_span(entries[0][1], entries[1][1], None)]
    return [_span(*entry.groups()) for entry in entries]


def _joined(cells: Cells, header: Cells) -> list[str]:
    """The cells up to any remark. Spaces or columns may have parted an address from the rest of its range."""
    texts: list[str] = []
    for cell, heading in zip(cells, [*header, *[""] * len(cells)], strict=False):
        if cell.startswith("#"):
            break
        follows = bool(texts and _BEGINS_LIKE_ONE.match(texts[-1]))
        if follows and cell and _PREFIX_LENGTH.fullmatch(heading) and "/" not in texts[-1] + cell[1:]:
            texts[-1] += "/" + cell.removeprefix("/")
        elif follows and (_JOINS.match(cell) or texts[-1].endswith(("-", "–", "—", "/", " to"))):
            texts[-1] += " " + cell
        elif follows and cell.startswith("255.") and "/" not in texts[-1] and not _BOUNDS.search("\t".join(header)):
            texts[-1] += "/" + cell  # a mask
        elif cell:
            texts.append(cell)
    return texts


def _entries(text: str) -> Iterator[re.Match[str]]:
    text = text.partition("#")[0].lstrip("\"'")
    while _BEGINS_LIKE_ONE.match(text):
        entry = _ENTRY.match(text)
        if not entry or re.match(r"[-–—/]\s*\d", text[entry.end() :]):
            raise ValueError("not an address, a network or a range")
        yield entry
        text = text[entry.end() :]


def _span(first: str, last: str | None, length: str | None) -> Span:
    if not last:
        network = ip_network(f"{first}/{length or 32}", strict=False)
        return int(network[0]), int(network[-1]) + 1
    if IPv4Address(last) < IPv4Address(first):
        raise ValueError("the range ends before it starts")
    return int(IPv4Address(first)), int(IPv4Address(last)) + 1
