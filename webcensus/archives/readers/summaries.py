"""Tell the records of WAT and WET files from other metadata and conversions, without parsing them."""

import re

from webcensus.archives.readers.records import Item, Record, Skip, Skipped

WAT, WET = "metadata", "conversion"  # their values of WARC-Type
TYPES = {WAT: "application/json", WET: "text/plain"}
_IDS = re.compile(rb'"(WARC-(?:Record-ID|Concurrent-To))"\s*:\s*"([^"]{0,200})"')
_METHOD = re.compile(rb'"Request-Message"\s*:\s*\{[^{}]*?"Method"\s*:\s*"(\w+)"')


def wat_item(record: Record) -> Item:
    """It takes the ids of the record that it describes, and a request's method, by which a POST's answer is told."""
    if b'"Envelope"' not in record.block:
        return Skipped(Skip.BOOKKEEPING)
    record.fields |= {
        name.decode().lower(): value.decode(errors="replace") for name, value in _IDS.findall(record.block)
    }
    if method := _METHOD.search(record.block):
        record.fields["warc-type"], record.block = "request", method[1] + b" "
    return record


def format_by_start(start: bytes) -> str:
    """Of a file in WARC's container."""
    kinds = {kind.decode().lower() for kind in re.findall(rb"\nWARC-Type: *(\w+)", start, re.I)} - {"warcinfo"}
    return "wet" if kinds == {WET} else "wat" if kinds == {WAT} and b'"Envelope"' in start else "warc"
