"use strict";
// The stage without WebGL: the map from above. A site has more rings the taller it is, and its globe in the middle.
class FlatMap {
  hint = "A flat map, as this browser has no WebGL · drag to move · scroll to zoom · click a site";

  constructor(canvas, redraw, steered) {
    Object.assign(this, { canvas, pen: canvas.getContext("2d"), x: 0, y: 0, scale: 1 });
    const fingers = new Map();
    canvas.addEventListener("pointerdown", (event) => {
      fingers.set(event.pointerId, event);
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("lostpointercapture", (event) => fingers.delete(event.pointerId));
    canvas.addEventListener("pointermove", (event) => {
      const before = fingers.get(event.pointerId);
      if (!before) return;
      fingers.set(event.pointerId, event);
      const other = [...fingers.values()].find((finger) => finger !== event);
      const apart = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) + 1;
      if (other) this.zoom(apart(event) / apart(before), this.width / 2, this.height / 2);
      this.x -= (event.clientX - before.clientX) / this.scale / fingers.size;
      this.y += (event.clientY - before.clientY) / this.scale / fingers.size;
      redraw();
      steered();
    });
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, event.offsetX, event.offsetY);
      redraw();
      steered();
    });
  }

  static bounded(scale) {
    return Math.min(60, Math.max(0.02, scale));
  }

  zoom(factor, x, y) {
    const before = this.placeAt(x, y);
    this.scale = FlatMap.bounded(this.scale * factor);
    const after = this.placeAt(x, y);
    this.x += before.x - after.x;
    this.y += before.y - after.y;
  }

  placeAt(x, y) {
    return { x: this.x + (x - this.width / 2) / this.scale, y: this.y - (y - this.height / 2) / this.scale };
  }

  pixelOf({ x, y }) {
    return [this.width / 2 + (x - this.x) * this.scale, this.height / 2 - (y - this.y) * this.scale];
  }

  resize(width, height) {
    Object.assign(this, { width, height });
    Object.assign(this.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    this.pen.scale(devicePixelRatio, devicePixelRatio);
  }

  show(view) {
    this.view = view;
  }

  get pose() {
    return [this.x, this.y, Math.min(this.width, this.height) / this.scale];
  }

  look([x, y, span]) {
    Object.assign(this, { x, y, scale: FlatMap.bounded(Math.min(this.width, this.height) / span) });
  }

  frame(shown) {
    const edge = (axis, sign) => sign * Math.max(...shown.map((site) => sign * site[axis] + site.radius));
    const [west, east, south, north] = [edge("x", -1), edge("x", 1), edge("y", -1), edge("y", 1)];
    Object.assign(this, { x: (west + east) / 2, y: (south + north) / 2 });
    this.scale = Math.min(20, (0.92 * this.width) / (east - west), (0.82 * this.height) / (north - south));
  }

  draw() {
    const { pen, view } = this;
    Object.assign(pen, { globalAlpha: 1, fillStyle: "#10172f" }); // a cleared canvas would print white
    pen.fillRect(0, 0, this.width, this.height);
    pen.globalAlpha = Math.min(0.8, Math.max(0.15, 3 / Math.sqrt(view.arcs.length)));
    for (const { source, target, colour } of view.arcs) {
      pen.strokeStyle = colour ?? colourOf(source, view.colour);
      pen.beginPath();
      pen.moveTo(...this.pixelOf(source));
      pen.lineTo(...this.pixelOf(target));
      pen.stroke();
    }
    for (const site of sites) this.drawSite(site);
    return false;
  }

  drawSite(site) {
    const { pen, view } = this;
    const circle = (radius) => {
      pen.beginPath();
      pen.arc(...this.pixelOf(site), radius * this.scale, 0, 2 * Math.PI);
    };
    pen.globalAlpha = (view.members.has(site) ? 1 : 0.15) * (site.isCharted ? 1 : 0.6);
    pen.fillStyle = colourOf(site, view.colour);
    pen.strokeStyle = site.isCharted ? "#0a0f2099" : pen.fillStyle;
    circle(site.radius);
    site.isCharted ? pen.fill() : pen.stroke();
    const rings = Math.floor(Math.log2(site.in_sites || 1));
    for (let ring = 1; ring <= rings; ring++) {
      circle(site.radius * (1 - (0.6 * ring) / (rings + 1)));
      pen.stroke();
    }
    if (site.globe_radius === null) return;
    pen.fillStyle = "#fffc";
    circle(0.6 * site.globe_radius);
    pen.fill();
  }

  onScreen(site) {
    const [x, y] = this.pixelOf(site);
    const radius = site.radius * this.scale;
    return { x, y: y - radius, radius, height: 2 * radius };
  }

  siteAt(x, y) {
    const place = this.placeAt(x, y);
    return sites.find((site) => Math.hypot(site.x - place.x, site.y - place.y) <= site.radius);
  }
}
