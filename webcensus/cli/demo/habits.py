"""What the demo made of today's habits: copies, machinery, traps, actions and sites that need scripts."""

from collections import Counter

from duckdb import DuckDBPyConnection

from webcensus.demo.server import Hit
from webcensus.demo.survey import Survey
from webcensus.demo.truth import endless_sites, incomplete_sites

_REASONS = {"copy": "copies", "utility": "a site's machinery", "soft_404": "soft 404s"}
_UNFOLLOWED = {"action": "actions", "nofollow": "nofollow links"}


def measured_habits(warehouse: DuckDBPyConnection, web: Survey, log: list[Hit]) -> list[tuple[str, str, int, int]]:
    """A label, a unit, the census's figure and the true one. What was requested is told by the server's own log."""
    endless = endless_sites(web)
    pages = warehouse.execute("select site, uncounted_reason from pages").fetchall()
    found = Counter(reason for site, reason in pages if site not in endless)
    true = Counter(web.uncounted_reason(url) for url in web.pages if web.site_of(url) not in endless)
    [(cut, incomplete)] = warehouse.execute(
        "select (select count(distinct site) from traps), count_if(not is_complete) from sites"
    ).fetchall()
    linked = Counter(web.unfollowed.values())
    asked = Counter(web.unfollowed.get(f"http://{hit.host}{hit.path}") for hit in log)
    rows = [
        ("Page URLs, outside the sites with traps", found.total(), true.total()),
        *((f"Of those, not counted: {words}", found[name], true[name]) for name, words in _REASONS.items()),
        ("Sites on which a trap was cut", cut, len(endless)),
        *((f"Requests for the {linked[name]} {words}", asked[name], 0) for name, words in _UNFOLLOWED.items()),
        ("Incomplete sites", incomplete, len(incomplete_sites(web))),
    ]
    return [(label, "count", value, truth) for label, value, truth in rows]
