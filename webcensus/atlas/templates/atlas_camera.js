"use strict";
// Orbit, zoom, and fly to where a set of sites fills the picture.
class Camera {
  static FLIGHT_MS = 900;

  constructor(canvas, reach, redraw, steered) {
    this.eye = new THREE.PerspectiveCamera(32);
    this.eye.position.setFromSphericalCoords(3 * reach, 0.96, 0.35);
    this.controls = new THREE.OrbitControls(this.eye, canvas);
    Object.assign(this.controls, { screenSpacePanning: false, maxPolarAngle: 1.5, minDistance: 6 });
    this.controls.maxDistance = 14 * reach;
    this.controls.listenToKeyEvents(canvas);
    this.controls.addEventListener("change", () => {
      redraw();
      if (this.isAdvancing) return;
      this.flight = null;
      steered();
    });
    this.controls.addEventListener("start", () => (this.flight = null));
    this.reach = reach;
  }

  // How much of the map the shorter side of the picture spans, from one unit away.
  get spread() {
    return 2 * Math.tan((this.eye.fov * Math.PI) / 360) * Math.min(1, this.eye.aspect);
  }

  get pose() {
    const { target } = this.controls;
    const { radius, theta, phi } = new THREE.Spherical().setFromVector3(this.eye.position.clone().sub(target));
    const [turn, tilt] = [theta, phi].map(THREE.MathUtils.radToDeg);
    return [target.x, -target.z, radius * this.spread, turn, tilt];
  }

  // The flat map's pose has no angles: it looks straight down.
  look([x, y, span, turn = 0, tilt = 0], isSudden) {
    const { clamp, degToRad } = THREE.MathUtils;
    const { minDistance, maxDistance, maxPolarAngle } = this.controls;
    const target = placeOf({ x, y });
    const back = new THREE.Vector3().setFromSphericalCoords(
      clamp(span / this.spread, minDistance, maxDistance),
      clamp(degToRad(tilt), 1e-4, maxPolarAngle),
      degToRad(turn),
    );
    this.flyTo(back.add(target), target, isSudden);
  }

  frame(shown, isSudden) {
    const corners = shown.flatMap((site) => [
      placeOf(site, site.top),
      ...[[1, 0], [-1, 0], [0, 1], [0, -1]].map(([x, z]) => placeOf(site).addScaledVector({ x, y: 0, z }, site.radius)),
    ]);
    const back = this.eye.position.clone().sub(this.controls.target).normalize();
    const right = new THREE.Vector3(0, 1, 0).cross(back).normalize();
    const up = back.clone().cross(right);
    const slope = Math.tan((this.eye.fov * Math.PI) / 360);
    // Push each side of the pyramid of sight in until it touches a corner. The margins leave room for labels.
    const touch = (axis, spread) =>
      corners.reduce((most, corner) => Math.max(most, corner.dot(axis) + spread * corner.dot(back)), -Infinity);
    const fit = (axis, before, after) => {
      const [low, high] = [touch(axis.clone().negate(), before), touch(axis, after)];
      const depth = (low + high) / (before + after);
      return { depth, along: high - after * depth };
    };
    const across = fit(right, 0.94 * slope * this.eye.aspect, 0.94 * slope * this.eye.aspect);
    const upward = fit(up, 0.88 * slope, 0.78 * slope);
    const position = right.clone().multiplyScalar(across.along).addScaledVector(up, upward.along);
    position.addScaledVector(back, Math.max(across.depth, upward.depth));
    // If the width decided the distance, there is room to spare above and below: share it.
    for (let round = 0; round < 3; round++) {
      const rises = corners.map((corner) => corner.clone().sub(position)).map((ray) => ray.dot(up) / -ray.dot(back));
      const middle = (rises.reduce((a, b) => Math.min(a, b)) + rises.reduce((a, b) => Math.max(a, b))) / 2;
      position.addScaledVector(up, (middle + 0.05 * slope) * position.clone().sub(corners[0]).dot(back) * 0.8);
    }
    position.addScaledVector(back, Math.max(0, 45 - position.y / back.y));
    this.flyTo(position, position.clone().addScaledVector(back, -position.y / back.y), isSudden);
  }

  flyTo(position, target, isSudden) {
    const from = { position: this.eye.position.clone(), target: this.controls.target.clone() };
    this.flight = { from, position, target, began: isSudden ? -Infinity : performance.now() };
  }

  // Returns whether it is still flying.
  advance() {
    if (this.flight) {
      const { from, position, target, began } = this.flight;
      const done = THREE.MathUtils.smootherstep(performance.now() - began, 0, Camera.FLIGHT_MS);
      this.eye.position.lerpVectors(from.position, position, done);
      this.controls.target.lerpVectors(from.target, target, done);
      this.isAdvancing = true;
      this.controls.update();
      this.isAdvancing = false;
      if (done === 1) this.flight = null;
    }
    const distance = this.eye.position.distanceTo(this.controls.target);
    Object.assign(this.eye, { near: distance / 20, far: distance + 12 * this.reach });
    this.eye.updateProjectionMatrix();
    this.eye.updateMatrixWorld();
    return Boolean(this.flight);
  }
}
