"""A census's own `sites.csv`: a host or URL prefix, a site name, and any labels."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from webcensus.errors import Refused
from webcensus.web.sites import site_of
from webcensus.web.urls import host_of, path_of

if TYPE_CHECKING:
    from webcensus.lists.reader import Entry

NAME_HEADERS = ("site", "site name", "site_name", "sitename", "name")
_NAME_HEADERS = (*NAME_HEADERS, "column_2")


@dataclass(frozen=True)
class SiteLine:
    host: str
    prefix: str
    site: str | None
    labels: dict[str, str]
    is_from_seeds: bool = False

    def covers(self, host: str) -> bool:
        """`www.` never matters. A bare domain takes its subdomains along; `www.gov.uk` and a prefix do not."""
        if host.removeprefix("www.") == self.host.removeprefix("www."):
            return True
        if self.is_from_seeds and site_of(host) != site_of(self.host):  # the seed gov.uk is not all of government
            return False
        return self.prefix == "/" and host.endswith("." + self.host)

    @property
    def precedence(self) -> int:
        """The longest match wins. Negative for a line from a seed list, so that `sites.csv` wins over it."""
        length = len(self.prefix) * 1000 + len(self.host.removeprefix("www.")) * 2 + self.host.startswith("www.")
        return length - self.is_from_seeds * 2**62


def read_site_file(path: Path) -> list[SiteLine]:
    """Refuses any unusable line: a site left out in silence would change every figure."""
    from webcensus.lists.reader import read_list  # its readers are slow to load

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


def name_header(headers: Iterable[str], wanted: Iterable[str]) -> str | None:
    by_lower_case = {header.lower(): header for header in headers}
    return next((by_lower_case[name] for name in wanted if name in by_lower_case), None)


def _line(entry: "Entry") -> SiteLine:
    labels, url = dict(entry.labels), entry.typed.url
    header = name_header(labels, _NAME_HEADERS)
    path = path_of(url).partition("?")[0]
    prefix = path.removesuffix("*").removesuffix("/") + "/"
    return SiteLine(host_of(url), prefix, labels.pop(header) if header else None, labels)
