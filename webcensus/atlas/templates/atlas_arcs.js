"use strict";
// Links, as arcs from the globe of the site that casts them to the summit of the one that they cite.
const ARC_PIECES = 24;

function arcsOf(view) {
  const strongest = Math.log1p(view.arcs[0]?.count ?? 1);
  const widths = [1, 1.5, 2.2];
  const grade = (arc) => Math.min(2, Math.floor((3 * Math.log(arc.count)) / strongest));
  const opacity = Math.min(0.85, Math.max(0.12, (view.focus ? 3 : 2.4) / Math.sqrt(view.arcs.length)));
  return widths.flatMap((linewidth, n) => {
    const arcs = view.arcs.filter((arc) => grade(arc) === n);
    const style = { linewidth, opacity: Math.min(0.95, opacity * (view.focus ? linewidth ** 2 : 1)) };
    return arcs.length ? [arcLines(arcs, view.colour, style)] : [];
  });
}

function arcLines(arcs, by, style) {
  const [positions, colours] = [[], []];
  for (const { source, target, colour } of arcs) {
    const [from, to] = [placeOf(source, source.globe_height ?? source.height), placeOf(target, target.height)];
    const peak = from.clone().lerp(to, 0.5);
    peak.y += 0.27 * from.distanceTo(to);
    const points = new THREE.QuadraticBezierCurve3(from, peak, to).getPoints(ARC_PIECES);
    const { r, g, b } = new THREE.Color(colour ?? colourOf(source, by)).lerp(WHITE, colour ? 0 : 0.35);
    for (let end = 1; end <= 2 * ARC_PIECES; end++) {
      positions.push(...points[end >> 1].toArray());
      colours.push(r, g, b);
    }
  }
  const geometry = new THREE.LineSegmentsGeometry().setPositions(positions).setColors(colours);
  const material = new THREE.LineMaterial({ ...style, vertexColors: true, transparent: true, depthWrite: false });
  return Object.assign(new THREE.LineSegments2(geometry, material), { name: "arcs", frustumCulled: false });
}
