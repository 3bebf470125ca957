"""Opening the atlas in Chromium, and reading what it shows."""

from urllib.parse import urlencode

NO_WEBGL = """
    const real = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind) { return kind === "2d" ? real.call(this, kind) : null; };
"""
BOXES = "all => all.map(label => label.getBoundingClientRect().toJSON())"


def visit(page, path, width=800, height=480, **asked):
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{(path / 'report/atlas.html' if path.is_dir() else path).as_uri()}#{urlencode(asked, doseq=True)}")
    settle(page)


def settle(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.wait_for_selector("#stage[aria-busy=false]")


def picture(page):
    """The canvas alone, without the words over it."""
    settle(page)
    return page.evaluate("stage.draw(), canvas.toDataURL()")


def shown(page):
    return set(page.evaluate("[...view.members].map(site => site.site)"))
