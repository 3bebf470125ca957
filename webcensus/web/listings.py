"""FTP directory listings and Gopher menus, as links."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from webcensus.web.links import LISTED, Link, Links, link_to
from webcensus.web.urls import DEFAULT_PORTS, absolute_url, host_of

_MLSD_LINE = re.compile(rb"((?:[^ ;=]+=[^ ;]*;)+) (.+)")
_UNIX_LINE = re.compile(
    rb"([-dl])\S{9,10} .{1,200}? \d+ +(?:\w{3} +\d\d? +(?:\d{4}|\d\d?:\d\d)|\d{4}-\d\d-\d\d \d\d:\d\d) +(.+)"
)
_DOS_LINE = re.compile(rb"\d\d-\d\d-\d{2,4} +\d\d:\d\d(?:[AP]M)? +(<DIR>|\d+) +(.+)")
_SAFE_IN_PATH = "/~!$&'()*+,;=:@"


def read_ftp_listing(body: bytes, url: str) -> Links:
    folder = url.partition("?")[0].removesuffix("/") + "/"
    entries = filter(None, map(_ftp_entry, body.splitlines()))
    return Links.of(
        link_to(folder + quote(name, safe=_SAFE_IN_PATH) + "/" * is_folder, LISTED, _shown(name))
        for name, is_folder in entries
        if name not in (b".", b"..") and b"/" not in name
    )


def _ftp_entry(line: bytes) -> tuple[bytes, bool] | None:
    """The name, and whether it is a folder's."""
    if match := _MLSD_LINE.fullmatch(line):
        facts = match[1].lower().split(b";")
        return None if {b"type=cdir", b"type=pdir"} & set(facts) else (match[2], b"type=dir" in facts)
    if match := _UNIX_LINE.fullmatch(line):
        name = match[2].partition(b" -> ")[0] if match[1] == b"l" else match[2]
        return name, match[1] == b"d"
    if match := _DOS_LINE.fullmatch(line):
        return match[2], match[1] == b"<DIR>"
    return None


def read_gopher_menu(body: bytes, url: str) -> Links:
    return Links.of(_gopher_links(body))


def _gopher_links(menu: bytes) -> Iterator[Link]:
    for line in menu.splitlines():
        if line == b".":
            return
        fields = line.split(b"\t")
        # `i` is a line of text and `3` an error; neither leads anywhere.
        if len(fields) >= 4 and fields[0][:1] not in (b"", b"i", b"3"):
            target = _gopher_url(fields[0][:1], *fields[1:4])
            if target:
                yield link_to(target, LISTED, _shown(fields[0][1:]))


def _gopher_url(item_type: bytes, selector: bytes, host: bytes, port: bytes) -> str | None:
    """By RFC 4266, with the common `URL:` selector for links out of Gopher."""
    if selector.removeprefix(b"/").startswith(b"URL:"):
        return absolute_url(_shown(selector.partition(b"URL:")[2]))
    name = host_of(absolute_url(f"http://{_shown(host)}/") or "")
    port = port.strip()
    if not name or not port.isdigit() or len(port) > 5:
        return None
    if item_type in (b"8", b"T"):
        return absolute_url(f"telnet://{name}:{int(port)}/")
    authority = name if int(port) == DEFAULT_PORTS["gopher"] else f"{name}:{int(port)}"
    is_root = item_type == b"1" and selector in (b"", b"/")
    return absolute_url(f"gopher://{authority}/{'' if is_root else quote(item_type + selector, _SAFE_IN_PATH)}")


def _shown(raw: bytes) -> str:
    return raw.decode(errors="replace").strip()
