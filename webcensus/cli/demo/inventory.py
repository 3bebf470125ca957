"""What the demo made of its hosts' software, and what it found to mend."""

from collections import Counter

from duckdb import DuckDBPyConnection

from webcensus.demo.faults import KINDS, faults
from webcensus.demo.software import software_of
from webcensus.demo.survey import Survey, host_and_path
from webcensus.findings.kinds import KINDS as WORDS

Measures = list[tuple[str, str, int, int]]  # a label, a unit, the census's figure and the true one


def measured_inventory(warehouse: DuckDBPyConnection, web: Survey) -> Measures:
    hosts = {host_and_path(url)[0] for url, page in web.pages.items() if page.is_html}
    true = [software_of(web.world.site_by_host[host]) for host in hosts]
    [(wordpress, named, policies, unframed)] = warehouse.execute(
        "select count_if(platform = 'WordPress'), count(platform), count_if(has_csp), count_if(has_frame_protection) "
        "from hosts"
    ).fetchall()
    return [
        ("Hosts with a known platform", "count", named, sum(bool(each.platform) for each in true)),
        ("Hosts on WordPress", "count", wordpress, sum(each.platform == "WordPress" for each in true)),
        ("Hosts with a content security policy", "count", policies, sum(each.has_csp for each in true)),
        ("Hosts that limit framing", "count", unframed, sum(each.has_frame_protection for each in true)),
    ]


def measured_findings(warehouse: DuckDBPyConnection, web: Survey) -> Measures:
    on_pages = "select distinct site, kind, url from finding_pages where found_on in (select url from pages)"
    found = Counter(kind for _, kind, _ in warehouse.execute(on_pages).fetchall())
    true = Counter(kind for _, kind, _ in faults(web))
    return [(f"To mend: {WORDS[kind].title.lower()}", "count", found[kind], true[kind]) for kind in KINDS]
