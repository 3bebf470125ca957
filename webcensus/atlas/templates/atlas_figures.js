"use strict";
// The ziggurats and globes of a view, as three.js objects. The map's north is three's -z.
const PLOT_HEIGHT = 0.12;
const GROUND_COLOUR = new THREE.Color("#222d4f");
const WHITE = new THREE.Color("#fff");

function placeOf(site, height = 0) {
  return new THREE.Vector3(site.x, height, -site.y);
}

function figuresOf(view) {
  const shown = [...view.members];
  const charted = shown.filter((site) => site.isCharted);
  const uncharted = shown.filter((site) => !site.isCharted);
  const lit = shown.filter((site) => site.globe_radius !== null);
  const colour = (site) => new THREE.Color(colourOf(site, view.colour));
  const standing = (site) => [placeOf(site), site.radius, site.height];
  const floating = (site) => [placeOf(site, site.globe_height), site.globe_radius, site.globe_radius];
  const detail = lit.length > 1500 ? 10 : 28;
  // A crowd of outlines would hide the sites that were charted.
  const faintness = Math.min(1, Math.max(0.42, (40 / uncharted.length) ** 0.25));

  const stone = new THREE.MeshLambertMaterial({ vertexColors: true });
  const mist = new THREE.MeshLambertMaterial({ transparent: true, opacity: 0.26 * faintness, depthWrite: false });
  const sphere = new THREE.SphereGeometry(1, detail, detail * 0.7);
  const parts = {
    ziggurats: instances(zigguratGeometry(), stone, charted, standing, colour),
    uncharted: instances(zigguratGeometry(), mist, uncharted, standing, colour),
    outlines: outlines(uncharted, colour, 0.62 * faintness),
    globes: instances(sphere, glowing(), lit, floating, colour),
    halos: instances(new THREE.PlaneGeometry(2, 2), halo(), lit, floating, colour),
    // Sites outside the view leave their plots, so that they hide nothing.
    plots: instances(
      new THREE.CylinderGeometry(1, 1, 2, scene.ziggurat.sides),
      new THREE.MeshBasicMaterial(),
      sites.filter((site) => !view.members.has(site)),
      (site) => [placeOf(site), site.radius, PLOT_HEIGHT],
      (site) => colour(site).lerp(GROUND_COLOUR, site.isCharted ? 0.74 : 0.9),
    ),
  };
  parts.ziggurats.castShadow = parts.globes.castShadow = true;
  return Object.entries(parts).map(([name, part]) => Object.assign(part, { name, frustumCulled: false }));
}

function instances(geometry, material, shown, placing, colour) {
  const mesh = new THREE.InstancedMesh(geometry, material, shown.length);
  shown.forEach((site, n) => {
    const [place, radius, height] = placing(site);
    mesh.setMatrixAt(n, new THREE.Matrix4().makeScale(radius, height, radius).setPosition(place));
    mesh.setColorAt(n, colour(site));
  });
  mesh.visible = shown.length > 0;
  return mesh;
}

function zigguratGeometry() {
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", new THREE.Float32BufferAttribute(scene.ziggurat.triangles, 3));
  geometry.computeVertexNormals();
  const { position, normal } = geometry.attributes;
  const tones = [];
  for (let n = 0; n < position.count; n++) {
    // Each wall darkens toward its foot, which keeps the steps apart from afar.
    const face = [0, 1, 2].map((corner) => position.getY(n - (n % 3) + corner));
    const isFoot = normal.getY(n) < 0.5 && position.getY(n) < Math.max(...face);
    const tone = (isFoot ? 0.72 : 1) * (0.84 + 0.2 * position.getY(n));
    tones.push(tone, tone, tone);
  }
  return geometry.setAttribute("color", new THREE.Float32BufferAttribute(tones, 3));
}

function outlines(shown, colour, opacity) {
  const { steps, sides } = scene.ziggurat;
  const [positions, colours] = [[], []];
  for (const site of shown) {
    const { r, g, b } = colour(site).lerp(WHITE, 0.25);
    const corner = (side, radius, height) => {
      const [angle, reach] = [(2 * Math.PI * side) / sides, radius * site.radius];
      positions.push(site.x + reach * Math.sin(angle), height * site.height, reach * Math.cos(angle) - site.y);
      colours.push(r, g, b);
    };
    // All the edges of a low site would merge into a blot.
    const isTall = site.height > 2 * site.radius;
    for (let side = 0; side < sides; side++) {
      for (const ring of [[1, 0.01], ...(isTall ? steps : [steps[2], steps.at(-1)])]) {
        corner(side, ...ring);
        corner(side + 1, ...ring);
      }
      for (const [step, [radius, tread]] of isTall && side % 2 ? steps.entries() : []) {
        corner(side, radius, steps[step - 1]?.[1] ?? 0);
        corner(side, radius, tread);
      }
    }
  }
  const geometry = new THREE.BufferGeometry()
    .setAttribute("position", new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute("color", new THREE.Float32BufferAttribute(colours, 3));
  const material = new THREE.LineBasicMaterial({ vertexColors: true, transparent: true, opacity, depthWrite: false });
  return new THREE.LineSegments(geometry, material);
}

function glowing() {
  return new THREE.ShaderMaterial({
    vertexShader: `varying vec3 tint, facing;
      void main() {
        tint = instanceColor;
        facing = normalMatrix * normal;
        gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `varying vec3 tint, facing;
      void main() {
        float light = max(dot(normalize(facing), normalize(vec3(-0.35, 0.45, 0.8))), 0.0);
        gl_FragColor = vec4(mix(tint * (0.8 + 0.3 * light), vec3(1.0), 0.08 + 0.72 * pow(light, 3.0)), 1.0);
      }`,
  });
}

function halo() {
  return new THREE.ShaderMaterial({
    transparent: true,
    depthWrite: false,
    blending: THREE.AdditiveBlending,
    vertexShader: `varying vec3 tint; varying vec2 offset;
      void main() {
        tint = instanceColor;
        offset = position.xy;
        vec4 centre = modelViewMatrix * instanceMatrix[3];
        gl_Position = projectionMatrix * (centre + vec4(2.8 * instanceMatrix[0].x * offset, 0.0, 0.0));
      }`,
    fragmentShader: `varying vec3 tint; varying vec2 offset;
      void main() { gl_FragColor = vec4(tint, 0.9 * pow(max(1.0 - length(offset), 0.0), 2.4)); }`,
  });
}
