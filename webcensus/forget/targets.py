"""From what the user typed to the patterns and files that are to go."""

from pathlib import Path

from webcensus.archives.filters import Filters
from webcensus.archives.record_counts import progress_of
from webcensus.archives.sources import find_sources
from webcensus.errors import Refused
from webcensus.lists.site_names import Sites
from webcensus.store.census import NO_ROWS, Census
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


def files_meant(census: Census, history: History, texts: tuple[str, ...]) -> dict[str, Forgotten]:
    """By their content if they are at hand, since two files may share a name."""
    held = [(row["file"], row["sha256"]) for row in history.select("select distinct file, sha256 from imports")]
    known = {sha256 for _, sha256 in held} | census.forgotten().files
    meant = {}
    for text in texts:
        at_hand = _hashes_at(census, Path(text).expanduser())
        meant[text] = Forgotten.of(files=at_hand & known or at_hand or _hashes_named(text, held))
    return meant


def _hashes_at(census: Census, path: Path) -> set[str]:
    """Those that an import would record: one for each file of a folder, member of a package or part of a census."""
    if not path.exists():
        return set()
    try:
        sources = find_sources([str(path)], census).sources
    except Refused:
        return {digest_of(path)} if path.is_file() else set()
    own = [source for source in sources if source.path.name != NO_ROWS]  # that one is the same in every census
    return {progress.sha256 for progress in progress_of(census, own, Filters())}


def _hashes_named(text: str, held: list[tuple[str, str]]) -> set[str]:
    name = Path(text).name
    named = {sha256 for file, sha256 in held if file == name}
    if len(named) > 1:
        raise Refused(f"Several imported files are called {name}. Give one's SHA-256: {', '.join(sorted(named))}.")
    return named | {sha256 for file, sha256 in held if file.startswith(f"{name}/")} or {text.lower()}
