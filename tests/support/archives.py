"""Archives written byte by byte, as the standards lay them out."""

import gzip
from base64 import b32encode
from hashlib import sha1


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


def arc(url, block, date="20100601120000", more=""):
    return f"{url} 192.0.2.1 {date} text/html {more}{len(block)}\n".encode() + block + b"\n"


ARC_START = arc("filedesc://a.arc", b"1 0 Tests\nURL IP-address Archive-date Content-type Archive-length\n")

PACKINGS = {
    "plain": b"".join,
    "members": lambda records: b"".join(gzip.compress(record, mtime=0) for record in records),
    "whole": lambda records: gzip.compress(b"".join(records), mtime=0),
}
