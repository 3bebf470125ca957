"""A file of addresses that must be left alone. A line that cannot be read refuses the file, never the line."""

import re
from collections.abc import Iterator
from ipaddress import IPv4Address, ip_network
from itertools import takewhile

from webcensus.errors import Refused
from webcensus.estimate.addresses.frame import Frame, Span
from webcensus.lists.cells import is_url, quoted
from webcensus.lists.formats import tables_in
from webcensus.lists.source import name_of
from webcensus.lists.table import Cells, Table

_QUAD = r"\d+\.\d+\.\d+\.\d+"
_ENTRY = re.compile(rf"({_QUAD})(?:\s*(?:[-–—]|to)\s*({_QUAD})|\s*/\s*([\d.]+))?(?![^\s,;|\"'])[\s,;|\"']*", re.ASCII)
_IPV6 = re.compile(r"[\da-f]*:[\da-f]*:[\da-f:.]*(?:/\d+)?(?![^\s,;|])", re.I)
_BEGINS_LIKE_ONE = re.compile(r"(?!\d\d?\.\d\d?\.\d{4}\b|\d{4}\.)[\"']?\d+\.\d+\.[\d*]")  # and is no date
_BEFORE_MASK = re.compile(rf"({_QUAD})\s+(?=255\.)")
_BOUNDS = re.compile(r"(?:start|first|from|begin|low).*\t(?:end|last|to|high)", re.I)
_PREFIX_LENGTH = re.compile(r"(?:sub)?(?:net)?[ _]?mask|prefix[ _]?(?:len(?:gth)?)?|bits|cidr", re.I)
_NO_LENGTH = re.compile(r"$|.+/|(?!255\.|0\.0\.)\d+\.\d+\.")  # a column headed `cidr` may hold the addresses
_SHOWN = 20
_FORMS = "Write each as 192.0.2.7, 192.0.2.0/24 or 192.0.2.7-192.0.2.20, and begin remarks with #."


def read_exclusions(path: str) -> Frame:
    tables = tables_in(path, "1")
    if not tables:  # as a failed export would leave it
        raise Refused(f"{name_of(path)} is empty. If nothing is to be excluded, leave out --exclude.")
    spans: list[Span] = []
    problems = [f"{each.name} {each.unit} {line}: {reason}" for each in tables for line, reason in _read(each, spans)]
    if problems:
        more = [f"and {len(problems) - _SHOWN:,} more"] * (len(problems) > _SHOWN)
        raise Refused("\n".join([*problems[:_SHOWN], *more, _FORMS]))
    return Frame(spans)


def _read(table: Table, spans: list[Span]) -> Iterator[tuple[int, str]]:
    rows = table.uncommented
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
    """Words may stand beside the addresses, and spaces or columns may part an address from the rest of its range."""
    texts = [cell.partition("#")[0] for cell in takewhile(lambda cell: not cell.startswith("#"), cells)]
    sizes = [n for n, name in enumerate(header[: len(texts)]) if _PREFIX_LENGTH.fullmatch(name)]
    length = next((texts.pop(n).lstrip("/") for n in sizes if not _NO_LENGTH.match(texts[n])), None)
    has_bounds, text = _BOUNDS.search("\t".join(header)), "\t".join(texts).replace("\n", "\t")
    entries = list(_entries(text if has_bounds else _BEFORE_MASK.sub(r"\1/", text)))
    if not entries and not any(map(_IPV6.match, texts)):  # no IPv6 address is ever drawn
        raise ValueError("no IPv4 address")
    if len(entries) == 2 and not any(entry[2] or entry[3] for entry in entries):
        if not has_bounds:
            raise ValueError("two addresses, which may be the ends of a range; join them with - or give each a line")
        return [_span(entries[0][1], entries[1][1], None)]
    return [_span(entry[1], entry[2], entry[3] or length) for entry in entries]


def _entries(text: str) -> Iterator[re.Match[str]]:
    """Those that start a cell or follow another. `Section 3.2.1.3` is none."""
    while text := text.lstrip("\"'"):
        if not _BEGINS_LIKE_ONE.match(text):
            text = text.partition("\t")[2]
        elif (entry := _ENTRY.match(text)) and not re.match(r"[-–—/]\s*\d", text := text[entry.end() :]):
            yield entry
        else:
            raise ValueError("not an address, a network or a range")


def _span(first: str, last: str | None, length: str | None) -> Span:
    if not last:
        network = ip_network(f"{first}/{length or 32}", strict=False)
        return int(network[0]), int(network[-1]) + 1
    if IPv4Address(last) < IPv4Address(first):
        raise ValueError("the range ends before it starts")
    return int(IPv4Address(first)), int(IPv4Address(last)) + 1
