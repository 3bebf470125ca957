"""What the report holds: its pages, and what each feature puts on them."""

from webcensus.documents import report as documents
from webcensus.estimate import report as estimate
from webcensus.estimate.pages import report as page_sample
from webcensus.fields import report as fields
from webcensus.findings import report as findings
from webcensus.inventory import report as inventory
from webcensus.report.topics import changes, coverage, history, languages, methods, overview, sites, studies
from webcensus.resources import report as resources
from webcensus.rot import report as rot
from webcensus.search import report as search

# Sections, and the parts of a site's page, come in this order.
FEATURES = (
    overview.REPORT,
    sites.HEAD,
    findings.REPORT,
    changes.REPORT,
    history.REPORT,
    coverage.REPORT,
    languages.REPORT,
    resources.REPORT,
    page_sample.REPORT,
    estimate.REPORT,
    documents.REPORT,
    fields.REPORT,
    inventory.REPORT,
    rot.REPORT,
    sites.REPORT,
    studies.REPORT,
    search.REPORT,
    methods.REPORT,
)

# The navigation: each file of `report/`, less `.html`, with its label and its heading.
PAGES = {
    "index": ("Overview", ""),
    "sites": ("Sites", ""),
    "mend": ("To mend", "What needs mending?"),
    "changes": ("Changes", "What changed?"),
    "history": ("History", "What does each period hold?"),
    "coverage": ("Coverage", "How much was missed?"),
    "content": ("Content", "What do the sites publish?"),
    "technology": ("Technology", "What are the pages made of?"),
    "rot": ("Link rot", "What is left of old URLs?"),
    "studies": ("Studies", "Beside the first web studies"),
    "atlas": ("Atlas", ""),
    "search": ("Search", "Search the pages"),
    "trend": ("Trends", "How common was a term in each period?"),
    "methods": ("Methods", "How was it measured?"),
    "dbt/index": ("Tables", ""),
}
# Pages that only `webcensus serve` can show. The offline report has a page that says so.
SERVED_ONLY = ("search", "trend")

SECTIONS = [section for feature in FEATURES for section in feature.sections]
LISTS = {each.name: each for feature in FEATURES for each in feature.lists}
SITE_PARTS = [part for feature in FEATURES for part in feature.site_parts]
