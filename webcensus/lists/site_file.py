"""A census's own `sites.csv`: a host or URL prefix, a site name, and any labels."""

from dataclasses import dataclass
from pathlib import Path

from webcensus.errors import Refused
from webcensus.lists.reader import Entry, read_list
from webcensus.web.urls import host_of, path_of

_NAME_HEADERS = ("site", "site name", "site_name", "sitename", "name", "column_2")


@dataclass(frozen=True)
class SiteLine:
    host: str
    prefix: str
    site: str | None
    labels: dict[str, str]

    def covers(self, host: str) -> bool:
        """`www.` never matters. A bare domain takes its subdomains along; `www.gov.uk` and a prefix do not."""
        if host.removeprefix("www.") == self.host.removeprefix("www."):
            return True
        return self.prefix == "/" and host.endswith("." + self.host)

    @property
    def precedence(self) -> int:
        return len(self.prefix) * 1000 + len(self.host.removeprefix("www.")) * 2 + self.host.startswith("www.")


def read_site_file(path: Path) -> list[SiteLine]:
    """Refuses any unusable line: a site left out in silence would change every figure."""
    listing = read_list(str(path), label_columns=_NAME_HEADERS)
    problems, lines = list(listing.problems), []
    named: dict[tuple[str, str], str] = {}
    for entry in listing.entries:
        line = _line(entry)
        if line.site and named.setdefault((line.host, line.prefix), line.site) != line.site:
            earlier = named[line.host, line.prefix]
            problems.append(f"{path} line {entry.line}: {line.host}{line.prefix} is already part of '{earlier}'")
        lines.append(line)
    if problems:
        raise Refused("\n".join(problems))
    return lines


def _line(entry: Entry) -> SiteLine:
    labels, url = dict(entry.labels), entry.typed.url
    headers = [header for name in _NAME_HEADERS for header in labels if header.lower() == name]
    path = path_of(url).partition("?")[0]
    prefix = path.removesuffix("*").removesuffix("/") + "/"
    return SiteLine(host_of(url), prefix, labels.pop(headers[0]) if headers else None, labels)
