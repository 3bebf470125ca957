"""From what the user typed to the patterns and files that are to go."""

from pathlib import Path

from webcensus.errors import Refused
from webcensus.lists.site_names import Sites
from webcensus.store.census import Census
from webcensus.store.forgotten import Forgotten
from webcensus.store.history import History
from webcensus.store.options import A_PATTERN
from webcensus.store.receipts import digest_of
from webcensus.web.patterns import checked_pattern
from webcensus.web.typed import without_password
from webcensus.web.urls import host_of


def urls_meant(census: Census, history: History, texts: tuple[str, ...]) -> dict[str, Forgotten]:
    sites = Sites(census.sites_file)
    sites.add_seeds(history.seeds())
    origins = history.select("select distinct regexp_extract(url, '^[^/]*//[^/]*') as origin from captures")
    places = {
        (host, line.prefix, line.site)
        for host in {host_of(row["origin"] + "/") for row in origins}
        for line in sites.lines_on(host)
        if line.site and (line.prefix != "/" or line.site == sites.site_of(host))
    }
    return {without_password(text): Forgotten.of(_of_site(text, places) or [_pattern(text)]) for text in texts}


def _pattern(text: str) -> str:
    try:
        pattern = checked_pattern(text)
    except ValueError:
        raise Refused(f"'{without_password(text)}' is not the name of a site, {A_PATTERN}.") from None
    # As a pattern, www.uni.example is all of uni.example. Here that could not be taken back, so it is the one host.
    is_a_host = text.strip().lower().startswith("www.") or "://" in text
    return pattern + "/" * (is_a_host and not {"/", "*"} & set(pattern))


def _of_site(name: str, places: set[tuple[str, str, str]]) -> list[str]:
    """The places of the site that `sites.csv` or a seed list calls so."""
    own = {(host, prefix) for host, prefix, site in places if site.casefold() == name.strip().casefold()}
    for host, prefix, site in sorted(places):
        if (host, prefix) not in own and any(host == each and prefix.startswith(start) for each, start in own):
            raise Refused(f"The site {site} lies inside {name}, at {host}{prefix}. Name the URLs that are to go.")
    return [checked_pattern(f"http://{host}{prefix.rstrip('/') or '/'}") for host, prefix in own]


def files_meant(history: History, texts: tuple[str, ...]) -> dict[str, Forgotten]:
    held = [(row["file"], row["sha256"]) for row in history.select("select distinct file, sha256 from imports")]
    return {text: Forgotten.of(files=_hashes_of(text, held)) for text in texts}


def _hashes_of(text: str, held: list[tuple[str, str]]) -> set[str]:
    """By its content if it is at hand, since two files may share a name. A package has a hash for each member."""
    path = Path(text).expanduser()
    members = {sha256 for file, sha256 in held if file.startswith(f"{path.name}/")}
    if path.is_file():
        return {digest_of(path), *members}
    named = {sha256 for file, sha256 in held if file == path.name}
    if len(named) > 1:
        raise Refused(f"Several imported files are called {path.name}. Give one's SHA-256: {', '.join(sorted(named))}.")
    return named | members or {text.lower()}
