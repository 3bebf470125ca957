"""What the inventory's model needs from Python. SQL has narrowed each host to a few answers and one certificate."""

import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, islice
from operator import itemgetter
from pathlib import Path
from typing import Any

import pyarrow as pa
from cryptography import x509

from webcensus.inventory.platforms import Platforms, platform_of_host
from webcensus.inventory.security import hsts_seconds, page_protections
from webcensus.store.sql import Row, records
from webcensus.web import limits

_BATCH_ROWS = 256
_TEXT, _MOMENT = pa.string(), pa.timestamp("us")
_SCHEMA = pa.schema(
    dict.fromkeys(("host", "platform", "generator", "certificate_issuer"), _TEXT)
    | dict.fromkeys(("certificate_starts_at", "certificate_expires_at", "headers_seen_at"), _MOMENT)
    | {"hsts_seconds": pa.int64()}
    | dict.fromkeys(page_protections({}), pa.bool_())
)


def host_inventory(session: Any, samples: Any, own_signs: Path) -> pa.Table:
    platforms = Platforms(own_signs)
    rows = records(session.cursor(), f"from ({samples.sql_query()}) order by host, place", at_once=_BATCH_ROWS)
    hosts = (_host(list(group), platforms) for _, group in groupby(rows, itemgetter("host")))
    return pa.Table.from_batches(_batches(hosts), _SCHEMA)


def _batches(rows: Iterator[Row]) -> Iterable[pa.RecordBatch]:
    while batch := list(islice(rows, _BATCH_ROWS)):
        yield pa.RecordBatch.from_pylist(batch, _SCHEMA)


def _host(samples: list[Row], platforms: Platforms) -> Row:
    host = {"host": samples[0]["host"]}
    for sample in samples:
        if sample["certificate"]:
            host |= certificate_facts(sample["certificate"])
        if sample["headers"] is not None:  # a 304 brings the headers up to date, as it does in a cache
            sample["headers"] = dict(sample["headers"]) | dict(sample["newer_headers"] or ())
    pages = [each for each in samples if each["is_html_page"]]
    found = [
        platforms.of_page(page["url"], page["generator"] or "", page["headers"] or {}, page["files"] or ())
        for page in pages
    ]
    host["platform"] = platform_of_host(found[0] if pages and pages[0]["is_home"] else None, found)
    host["generator"] = next((page["generator"].split("\n")[0] for page in pages[:1] if page["generator"]), None)
    if headed := [each for each in samples if each["headers"] is not None]:
        host["headers_seen_at"] = headed[0]["seen_at"]
        host["hsts_seconds"] = next((hsts_seconds(e["headers"]) for e in headed if e["url"].startswith("https:")), None)
        host |= page_protections(headed[0]["headers"]) if headed[0]["is_html_page"] else {}
    return host


@lru_cache(256)
def certificate_facts(der: bytes) -> Row:
    """Empty for one that OpenSSL took and that is too malformed to be read here."""
    try:
        with warnings.catch_warnings(action="ignore"):
            certificate = x509.load_der_x509_certificate(der)
            kinds = (x509.NameOID.ORGANIZATION_NAME, x509.NameOID.COMMON_NAME)
            issuers = [str(name.value) for kind in kinds for name in certificate.issuer.get_attributes_for_oid(kind)]
            return {
                "certificate_issuer": issuers[0][: limits.HEADER_LENGTH] if issuers else None,
                "certificate_starts_at": certificate.not_valid_before_utc,
                "certificate_expires_at": certificate.not_valid_after_utc,
            }
    except (ValueError, TypeError, KeyError, x509.InvalidVersion):
        return {}
