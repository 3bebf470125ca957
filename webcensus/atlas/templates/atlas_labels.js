"use strict";
// Names over the sites that matter most, leaving out any that would touch another, or cover a site already named.
class Labels {
  static HEIGHT = 18;
  static MARGIN = 3; // around a label, for fingers
  static WIDEST = 220;
  static PIXELS_EACH = 42000;

  constructor(layer) {
    this.layer = layer;
    this.placed = [];
    this.ruler = document.createElement("canvas").getContext("2d");
    this.ruler.font = "12px system-ui, sans-serif";
  }

  show(view) {
    const weight = (site) => (site === view.focus ? Infinity : site.isCharted * (3 * site.radius + 5) + site.height);
    this.ranked = [...view.members].sort((a, b) => weight(b) - weight(a));
    this.focus = view.focus;
  }

  // `reserved` are elements of the stage to keep clear of, the caption first.
  draw(stage, reserved) {
    const { clientWidth: right, clientHeight: bottom } = this.layer;
    const most = Math.max(8, (right * bottom) / Labels.PIXELS_EACH);
    const taken = reserved.map((it) => ({ x: it.offsetLeft, y: it.offsetTop, w: it.offsetWidth, h: it.offsetHeight }));
    this.placed = [];
    for (const site of this.ranked) {
      const spot = stage.onScreen(site);
      if (!spot || spot.x < 0 || spot.x > right || spot.y < Labels.HEIGHT + 3 || spot.y > bottom) continue;
      site.labelWidth ??= Math.min(Labels.WIDEST, Math.ceil(this.ruler.measureText(site.site).width) + 13);
      const [w, h] = [site.labelWidth, Labels.HEIGHT];
      let [x, y] = [Math.max(2, Math.min(right - w - 2, spot.x - w / 2)), spot.y - h - 3].map(Math.round);
      const touches = (it) => x < it.x + it.w + 8 && it.x < x + w + 8 && y < it.y + it.h + 6 && it.y < y + h + 6;
      // The site that was opened keeps its name, under the caption if need be.
      if (site === this.focus && touches(taken[0])) y = taken[0].y + taken[0].h + 6;
      if (taken.some(touches)) continue;
      taken.push({ x, y, w, h });
      if (site.isCharted) taken.push({ x: spot.x - spot.radius / 2, y: spot.y, w: spot.radius, h: spot.height - 6 });
      const label = element("span", site.site);
      label.className = site === this.focus ? "focus" : site.isCharted ? "" : "uncharted";
      Object.assign(label.style, { width: `${w}px`, transform: `translate(${x}px, ${y}px)` });
      if (this.placed.push({ site, label, x, y, w, h }) >= most) break;
    }
    this.layer.replaceChildren(...this.placed.map(({ label }) => label));
  }

  // Labels let the pointer through, so that a drag or a scroll that starts on one still moves the camera.
  siteAt(x, y) {
    const covers = (at, start, length) => at >= start - Labels.MARGIN && at <= start + length + Labels.MARGIN;
    return this.placed.find((it) => covers(x, it.x, it.w) && covers(y, it.y, it.h))?.site;
  }

  underline(pointedAt) {
    for (const { site, label } of this.placed) label.classList.toggle("is-pointed-at", site === pointedAt);
  }
}
