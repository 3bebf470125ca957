"""The images, styles, scripts and fonts of the model web."""

from random import Random

from webcensus.demo.resources import Document, Embed
from webcensus.demo.sites import Site

_SHEETS = {
    "/assets/theme.css": ('@import "fonts.css"; p { background: url(lost.png) }', "fonts.css style", "lost.png image"),
    "/assets/fonts.css": ("@font-face { font-family: own; src: url(text.woff2) }", "text.woff2 font"),
}
_FILES = {
    "/picture.png": "image/png",
    "/assets/wide.png": "image/png",
    "/assets/sharp.png": "image/png",
    "/assets/text.woff2": "font/woff2",
    "/assets/widget.js": "text/javascript",
}
_LARGEST = 300_000


def file_at(site: Site, path: str, seed: int) -> Document | None:
    """Sizes are heavy-tailed."""
    if path in _SHEETS:
        return Document(200, "text/css", _SHEETS[path][0].encode())
    if path in _FILES:
        size = min(int(2000 * Random(f"{seed} {site.number} {path}").paretovariate(1.2)), _LARGEST)
        return Document(200, _FILES[path], b" " * size)
    return None


def theme_of(site: Site, supplier: Site) -> tuple[Embed, ...]:
    """What each article of a site with habits embeds. One third party answers, and the other is gone."""
    own = f"http://{site.home_host}/assets"
    widget, counter = f"http://{supplier.home_host}/assets/widget.js", "http://www.counter.example/hit.gif"
    choices = "/assets/wide.png 1x, /assets/sharp.png 2x"
    named = (entry.split() for _, *entries in _SHEETS.values() for entry in entries)
    return (
        Embed(f"{own}/theme.css", "style", '<link rel="stylesheet" href="/assets/theme.css">'),
        *(Embed(f"{own}/{name}", kind) for name, kind in named),
        Embed(widget, "script", f'<script src="{widget}"></script>'),
        Embed(counter, "image", f'<span style="background: url({counter})"></span>'),
        Embed(f"{own}/wide.png", "image", f'<link rel="preload" as="image" imagesrcset="{choices}">'),
        Embed(f"{own}/sharp.png", "image", is_loaded=False),
    )
