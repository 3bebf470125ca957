"use strict";
// The stage in WebGL. FlatMap has the same methods.
class Landscape {
  hint = "Drag to orbit · right-drag to move · scroll to zoom · click a site · H hides the panel";

  constructor(canvas, context, redraw, steered) {
    const reach = sites.reduce((most, site) => Math.max(most, Math.hypot(site.x, site.y) + site.radius, site.top), 20);
    this.renderer = new THREE.WebGLRenderer({ canvas, context });
    this.renderer.setClearColor("#0a0f20");
    Object.assign(this.renderer.shadowMap, { enabled: true, autoUpdate: false, type: THREE.PCFSoftShadowMap });
    this.camera = new Camera(canvas, reach, redraw, steered);
    this.figures = new THREE.Group();
    this.world = new THREE.Scene().add(this.figures, ...Landscape.ground(reach), ...Landscape.lights(reach));
    this.size = new THREE.Vector2();
    canvas.addEventListener("webglcontextrestored", () => {
      this.renderer.shadowMap.needsUpdate = true;
      redraw();
    });
  }

  static ground(reach) {
    const plain = new THREE.ShaderMaterial({
      depthWrite: false,
      extensions: { derivatives: true },
      vertexShader: `varying vec2 place;
        void main() {
          place = 8.0 * (uv - 0.5);
          gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
        }`,
      fragmentShader: `varying vec2 place;
        void main() {
          float away = length(place), light = exp(-0.62 * away * away);
          vec2 cells = 6.0 * place, toLine = abs(fract(cells - 0.5) - 0.5) / fwidth(cells);
          float grid = 1.0 - min(min(toLine.x, toLine.y), 1.0);
          vec3 colour = mix(vec3(0.039, 0.059, 0.125), vec3(0.15, 0.195, 0.345), light) + 0.045 * grid * light;
          gl_FragColor = vec4(colour, 1.0);
        }`,
    });
    const shade = new THREE.ShadowMaterial({ opacity: 0.33, depthWrite: false });
    const square = (side) => new THREE.PlaneGeometry(side, side).rotateX(-Math.PI / 2);
    return [
      Object.assign(new THREE.Mesh(square(8 * reach), plain), { renderOrder: -2 }),
      Object.assign(new THREE.Mesh(square(4 * reach), shade), { renderOrder: -1, receiveShadow: true }),
    ];
  }

  static lights(reach) {
    const sun = new THREE.DirectionalLight("#fff1dc", 0.72);
    const edge = 1.1 * reach + 30;
    sun.position.set(-0.62, 0.68, 0.5).multiplyScalar(2 * edge);
    sun.castShadow = true;
    sun.shadow.mapSize.set(2048, 2048);
    Object.assign(sun.shadow.camera, { left: -edge, right: edge, top: edge, bottom: -edge, far: 4 * edge });
    return [sun, new THREE.HemisphereLight("#dfe6ff", "#7a80b8", 0.64)];
  }

  resize(width, height) {
    this.size.set(width, height);
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.camera.eye.aspect = width / height;
  }

  show(view) {
    this.view = view;
    // Old materials go only after the next frame, so that their compiled shaders are taken over.
    this.retired = [...(this.retired ?? []), ...this.figures.children];
    this.figures.clear().add(...figuresOf(view), ...arcsOf(view));
    this.renderer.shadowMap.needsUpdate = true;
  }

  get pose() {
    return this.camera.pose;
  }

  look(pose, isSudden) {
    this.camera.look(pose, isSudden);
  }

  frame(shown, isSudden) {
    this.camera.frame(shown, isSudden);
  }

  // Returns whether another frame is due.
  draw() {
    const isFlying = this.camera.advance();
    for (const { material } of this.figures.children) material.resolution?.copy(this.size);
    this.renderer.render(this.world, this.camera.eye);
    for (const part of this.retired.splice(0)) [part, part.geometry, part.material].forEach((held) => held.dispose?.());
    return isFlying;
  }

  // A site's top, radius and height in pixels; null if it is behind the eye.
  onScreen(site) {
    const [{ eye }, { width, height }] = [this.camera, this.size];
    const [top, foot] = [site.top, 0].map((level) => placeOf(site, level).project(eye));
    if (Math.abs(top.z) > 1) return null;
    const scale = (eye.projectionMatrix.elements[5] * height) / 2 / eye.position.distanceTo(placeOf(site));
    const [x, y] = [((1 + top.x) * width) / 2, ((1 - top.y) * height) / 2];
    return { x, y, radius: site.radius * scale, height: ((top.y - foot.y) * height) / 2 };
  }

  siteAt(x, y) {
    const caster = new THREE.Raycaster();
    caster.setFromCamera({ x: (2 * x) / this.size.x - 1, y: 1 - (2 * y) / this.size.y }, this.camera.eye);
    const [{ ray }, box, hit] = [caster, new THREE.Box3(), new THREE.Vector3()];
    const toBlock = (site, radius, height) => {
      box.min.set(site.x - radius, 0, -site.y - radius);
      box.max.set(site.x + radius, height, -site.y + radius);
      return ray.intersectBox(box, hit)?.distanceTo(ray.origin) ?? Infinity;
    };
    const toSite = (site) => {
      if (!this.view.members.has(site)) return toBlock(site, 0.9 * site.radius, PLOT_HEIGHT);
      if (toBlock(site, Math.max(site.radius, site.globe_radius), site.top) === Infinity) return Infinity;
      const globe = site.globe_radius && new THREE.Sphere(placeOf(site, site.globe_height), site.globe_radius);
      return Math.min(
        (globe && ray.intersectSphere(globe, hit)?.distanceTo(ray.origin)) ?? Infinity,
        ...scene.ziggurat.steps.map(([wide, high]) => toBlock(site, 0.9 * wide * site.radius, high * site.height)),
      );
    };
    const distances = sites.map(toSite);
    const nearest = Math.min(...distances);
    return nearest < Infinity ? sites[distances.indexOf(nearest)] : undefined;
  }
}
