"""Export each capture's headers, title and links as WAT, laid out as the Internet Archive and Common Crawl do."""

import json
from collections.abc import Iterator
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from warcio import WARCWriter

from webcensus.archives.derived import WAT_PATHS
from webcensus.store.census import Census
from webcensus.store.destination import destination_of
from webcensus.store.files import written_whole
from webcensus.store.history import History, history_of
from webcensus.store.publish import open_published
from webcensus.store.sql import Row
from webcensus.web.links import INVALID, LINK_ELEMENT
from webcensus.web.media import HTML_TYPES
from webcensus.web.page import read_page

_PATHS = WAT_PATHS | {INVALID: WAT_PATHS["a"]}
_DATE = "%Y-%m-%dT%H:%M:%SZ"
# The body is told of as it was read, with its codings undone, and cookies are nobody else's affair.
_LEFT_OUT = {"content-encoding", "transfer-encoding", "content-length", "content-type", "location", "set-cookie"}
_IN_THE_HEAD = ("title", "language", "description", "canonical_url", "refresh_to", "is_nofollow", "is_noindex")
_PUBLISHED = """
    select capture_id, is_indexed, is_revisit, digest from fetches
    where period is not null and (status is not null or is_revisit) and outcome not in ('wall', 'not_modified')
"""
_FIELDS = """
    capture_id, url, kind, fetched_at, status, address, media_type, bytes, redirect_to, is_truncated, is_revisit,
    response_headers, record_id, payload_digest, archive_file, archive_offset, refers_to_id, refers_to_url, refers_to_at
"""
_CAPTURES = f"""
    select
        {_FIELDS}, {", ".join(_IN_THE_HEAD)}, is_page, links, relations
    from captures semi join published using (capture_id, is_indexed, is_revisit)
    where not is_indexed or derivation = 'wat'
"""
# A revisit may repeat the body of another URL, whose relative links lead elsewhere.
_BORROWED = f"""
    with originals as not materialized (from captures where is_page and body_hash is not null),
    revisits as materialized (
        select published.digest, {_FIELDS} from captures inner join published using (capture_id, is_revisit)
        anti join (select url as own_url, payload_digest as own_digest from originals)
            on url = own_url and published.digest = own_digest
        where is_revisit
    )
    select
        revisits.* replace (originals.media_type as media_type, coalesce(revisits.status, 200) as status),
        originals.body, originals.charset
    from originals inner join revisits on originals.payload_digest = revisits.digest
"""


def export_wat(census: Census, path: Path) -> int:
    """Gzipped record by record, if its name ends in `.gz`. Returns the number of captures."""
    path = destination_of(census, path, "census.wat.gz")
    with open_published(census) as warehouse:
        published = warehouse.sql(_PUBLISHED).to_arrow_table()
    path.parent.mkdir(parents=True, exist_ok=True)
    written: set[str] = set()  # a kill, or a second file, may have left a capture in raw/ twice
    with history_of(census) as history, written_whole(path) as aside, aside.open("wb") as file:
        writer = WARCWriter(file, gzip=path.suffix.lower() == ".gz")
        about = {"software": f"webcensus/{version('webcensus')}", "format": "WARC File Format 1.0"}
        writer.write_record(writer.create_warcinfo_record(path.name, about))
        for row in _captures(history, published):
            if row["capture_id"] not in written:
                written.add(row["capture_id"])
                writer.write_record(_record_of(row, writer))
    return len(written)


def _captures(history: History, published: pa.Table) -> Iterator[Row]:
    if pc.any(published["is_revisit"]).as_py():
        for row in history.select(_BORROWED, published=published, at_once=16):
            headers = {"content-type": f"{row['media_type']}; charset={row['charset']}"}
            page = read_page(row["body"], row["media_type"], row["url"], headers)
            row |= {name: getattr(page, name) for name in _IN_THE_HEAD} | {"payload_digest": row["digest"]}
            row |= {name: [link._asdict() for link in getattr(page, name)] for name in ("links", "relations")}
            yield row | {"is_revisit": False, "is_page": True}
    yield from history.select(_CAPTURES, published=published, at_once=256)


def _record_of(row: Row, writer: Any) -> Any:
    original = _warc_fields(row)
    place = {"Filename": row["archive_file"], "Offset": _text(row["archive_offset"])}
    envelope = {"Format": "WARC/1.0", "WARC-Header-Metadata": original, "Payload-Metadata": _payload(row)}
    block = json.dumps({"Container": _given(place), "Envelope": envelope}, ensure_ascii=False, separators=(",", ":"))
    fields = _given({"WARC-Date": original["WARC-Date"], "WARC-Refers-To": original.get("WARC-Record-ID")})
    content = block.encode()
    return writer.create_warc_record(row["url"], "metadata", BytesIO(content), len(content), "application/json", fields)


def _warc_fields(row: Row) -> Row:
    return _given(
        {
            "WARC-Type": "revisit" if row["is_revisit"] else "response",
            "WARC-Target-URI": row["url"],
            "WARC-Date": f"{row['fetched_at']:{_DATE}}",
            "WARC-Record-ID": row["record_id"] and f"<{row['record_id']}>",
            "WARC-IP-Address": row["address"],
            "WARC-Payload-Digest": _labelled(row["payload_digest"]),
            "WARC-Truncated": "unspecified" if row["is_truncated"] else None,
            "WARC-Refers-To": row["refers_to_id"] and f"<{row['refers_to_id']}>",
            "WARC-Refers-To-Target-URI": row["refers_to_url"],
            "WARC-Refers-To-Date": row["refers_to_at"] and f"{row['refers_to_at']:{_DATE}}",
            "Webcensus-Role": "sitemap" if row["kind"] == "sitemap" else None,
        }
    )


def _payload(row: Row) -> Row:
    kept = {name: value.split("\n") for name, value in row["response_headers"] or () if name not in _LEFT_OUT}
    headers = {name.title(): values if values[1:] else values[0] for name, values in kept.items()}
    answer = {
        "Response-Message": _given({"Status": _text(row["status"])}),
        "Headers": headers | _given({"Content-Type": row["media_type"], "Location": row["redirect_to"]}),
        "Entity-Length": _text(row["bytes"]),
    }
    links = [_link(link) for link in row["links"] or () if link["kind"] in _PATHS]
    if not row["is_revisit"] and (links or (row["is_page"] and row["media_type"] in HTML_TYPES)):
        answer["HTML-Metadata"] = {"Head": _head(row), "Links": links}
    return {"Actual-Content-Type": "application/http; msgtype=response", "HTTP-Response-Metadata": _given(answer)}


def _head(row: Row) -> Row:
    robots = ",".join(name for name in ("noindex", "nofollow") if row[f"is_{name}"])
    named = _given({"HTML@/lang": row["language"], "description": row["description"], "robots": robots})
    metas = [{"name": name, "content": content} for name, content in named.items()]
    metas += [{"http-equiv": "refresh", "content": f"0; url={row['refresh_to']}"}] * bool(row["refresh_to"])
    related = {each["url"]: each["anchor"] for each in row["relations"] or () if each["kind"] == LINK_ELEMENT}
    related |= {row["canonical_url"]: "canonical"} if row["canonical_url"] else {}
    relations = [{"path": "LINK@/href", "url": url, "rel": relation} for url, relation in related.items()]
    return _given({"Title": row["title"], "Metas": metas, "Link": relations})


def _link(link: Row) -> Row:
    words = "alt" if link["kind"] in ("area", "frame", "iframe") else "text"
    more = _given({words: link["anchor"], "rel": "nofollow" if link["is_nofollow"] else None})
    return {"path": _PATHS[link["kind"]], "url": link["url"]} | more


def _labelled(digest: str | None) -> str | None:
    return digest and {26: "md5:", 32: "sha1:", 52: "sha256:", 103: "sha512:"}.get(len(digest), "") + digest


def _text(number: int | None) -> str | None:
    return None if number is None else str(number)


def _given(values: Row) -> Row:
    return {name: value for name, value in values.items() if value}
