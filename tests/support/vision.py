"""What Chromium shows to a reader who lacks some or all colour vision."""

from base64 import b64encode
from itertools import combinations

# The middle pixel of each box, in the browser's own CIELAB.
_COLOURS = """async ([png, boxes]) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
    await image.decode();
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    return boxes.map(({ x, y, width, height }) => {
        const [r, g, b] = pen.getImageData(x + width / 2, y + height / 2, 1, 1).data;
        document.head.style.color = `lab(from rgb(${r} ${g} ${b}) l a b)`;
        return getComputedStyle(document.head).color.slice(4, -1).split(" ").map(Number);
    });
}"""


def pairs_as_seen(page, selector, deficiency):
    page.context.new_cdp_session(page).send("Emulation.setEmulatedVisionDeficiency", {"type": deficiency})
    boxes = [each.bounding_box() for each in page.locator(selector).all()]
    return list(combinations(page.evaluate(_COLOURS, [b64encode(page.screenshot()).decode(), boxes]), 2))
