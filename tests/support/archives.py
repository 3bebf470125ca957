"""Archives written byte by byte, as the standards lay them out."""

import gzip
import json
from base64 import b32encode
from hashlib import sha1

from backports import zstd


def digest(payload):
    return "sha1:" + b32encode(sha1(payload).digest()).decode()


def http(body=b"", status=200, media_type="text/html", **headers):
    headers = {"Content-Type": media_type} | {name.replace("_", "-"): value for name, value in headers.items()}
    head = "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value)
    return f"HTTP/1.1 {status} Reason\r\n{head}\r\n".encode() + (body.encode() if isinstance(body, str) else body)


def warc(url, block=b"", date="2010-06-01T12:00:00Z", kind="response", version="1.0", length=None, **fields):
    fields = {"Type": kind, "Target_URI": url, "Date": date} | fields
    head = "".join(f"WARC-{name.replace('_', '-')}: {value}\r\n" for name, value in fields.items() if value)
    length = len(block) if length is None else length
    return f"WARC/{version}\r\n{head}Content-Length: {length}\r\n\r\n".encode() + block + b"\r\n\r\n"


def page(url, html, date="2010-06-01T12:00:00Z"):
    return warc(url, http(html), date, Payload_Digest=digest(html.encode()))


def typed(record, content_type):
    return record.replace(b"\r\nContent-Length:", f"\r\nContent-Type: {content_type}\r\nContent-Length:".encode(), 1)


def wet(url, text, date="2010-06-01T12:00:00Z", **fields):
    return typed(warc(url, text.encode(), date, "conversion", **fields), "text/plain")


def wat(url, html=None, date="2010-06-01T12:00:00Z", status=200, headers=None, payload=None, version="/1.0", **fields):
    """As ia-web-commons, which makes Common Crawl's, lays it out. `html` is the HTML-Metadata."""
    fields = {"Type": "response", "Target_URI": url, "Date": date} | fields
    answer = {"Response-Message": {"Status": str(status)}, "Headers": {"Content-Type": "text/html"} | (headers or {})}
    answer |= {"Entity-Length": "1234"} | ({} if html is None else {"HTML-Metadata": html})
    envelope = {
        "Format": "WARC" + version,
        "WARC-Header-Metadata": {f"WARC-{name.replace('_', '-')}": value for name, value in fields.items()},
        "Payload-Metadata": payload or {"HTTP-Response-Metadata": answer},
    }
    summary = {"Container": {"Filename": "original.warc.gz", "Offset": "77"}, "Envelope": envelope}
    return typed(warc(url, json.dumps(summary).encode(), "2024-01-01T00:00:00Z", "metadata"), "application/json")


def anchors(*urls):
    return [{"path": "A@/href", "url": url, "text": "link"} for url in urls]


def arc(url, block, date="20100601120000", more=""):
    return f"{url} 192.0.2.1 {date} text/html {more}{len(block)}\n".encode() + block + b"\n"


ARC_START = arc("filedesc://a.arc", b"1 0 Tests\nURL IP-address Archive-date Content-type Archive-length\n")

PACKINGS = {
    "plain": b"".join,
    "members": lambda records: b"".join(gzip.compress(record, mtime=0) for record in records),
    "whole": lambda records: gzip.compress(b"".join(records), mtime=0),
    "frames": lambda records: b"".join(map(zstd.compress, records)),
    "one frame": lambda records: zstd.compress(b"".join(records)),
}
