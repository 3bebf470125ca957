"""The weights, broken resources and third parties that the demo found, beside those of the model web."""

from duckdb import DuckDBPyConnection

from webcensus.demo.survey import Survey
from webcensus.demo.weights import broken_resources, mean_weights, third_parties

_WEIGHTS = {
    "all": "Mean page with its resources",
    "image": "Of that, images",
    "script": "Of that, scripts",
    "style": "Of that, style sheets",
    "font": "Of that, fonts",
}
_COUNTS = "select (select count(*) from resource_urls where verdict = 'dead'), count(*) from third_parties"


def measured_resources(warehouse: DuckDBPyConnection, web: Survey) -> list[tuple[str, str, float, float]]:
    found, true = dict(warehouse.execute("select kind, mean_bytes from weight_by_kind").fetchall()), mean_weights(web)
    [(broken, pairs)] = warehouse.execute(_COUNTS).fetchall()
    return [
        *((label, "bytes", found[kind], true.get(kind, 0)) for kind, label in _WEIGHTS.items()),
        ("Broken resources", "count", broken, len(broken_resources(web))),
        ("Pairs of a site and a third party", "count", pairs, len(third_parties(web))),
    ]
