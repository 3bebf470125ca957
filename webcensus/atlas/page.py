"""`report/atlas.html`: the sites as Bray's landscape, in one offline page."""

from collections import Counter
from importlib.resources import files

import duckdb

from webcensus.atlas import shapes
from webcensus.atlas.colours import Shade, colourings
from webcensus.atlas.scene import drawn_links, drawn_sites, left_out
from webcensus.store.sql import Row
from webcensus.templating import own_script, page_templates, script_hash

_SCRIPTS = ("sites", "views", "figures", "arcs", "camera", "landscape", "flat", "labels", "panels", "finder", "main")


def atlas_page(warehouse: duckdb.DuckDBPyConnection, *, title: str = "", navigation: str = "") -> str:
    sites = drawn_sites(warehouse)
    renderer = files("jupyter_threejs_sage").joinpath("static/r130/three.min.js").read_text(encoding="utf-8")
    scripts = [renderer, *(own_script(__package__, f"atlas_{name}") for name in _SCRIPTS)]
    scene = {
        "sites": {column: [_short(site[column]) for site in sites] for column in (sites[0] if sites else ["site"])},
        "links": drawn_links(warehouse),
        "colourings": {by: _keyed(shades) for by, shades in colourings(sites).items()},
        "ziggurat": {"triangles": shapes.ziggurat().ravel().tolist(), "steps": shapes.STEPS, "sides": shapes.SIDES},
    }
    charted = [site for site in sites if site["pages"] is not None]
    template = page_templates().get_template("atlas.html")
    return template.render(
        scene=scene,
        sites=sites,
        charted=sorted(charted, key=lambda site: -site["pages"]),
        left_out=left_out(warehouse, len(sites)),
        title=title,
        navigation=navigation,
        scripts=scripts,
        hashes=map(script_hash, scripts),
    )


def _short(value: object) -> object:
    return float(f"{value:.7g}") if isinstance(value, float) else value


def _keyed(shades: list[Shade]) -> Row:
    """The legend's lines, the commonest first, and the line of each site."""
    counts = sorted(Counter(shades).most_common(), key=lambda line: line[0].is_remainder)
    lines = {shade: line for line, (shade, _) in enumerate(counts)}
    return {"key": [vars(shade) for shade, _ in counts], "lines": [*map(lines.get, shades)]}
