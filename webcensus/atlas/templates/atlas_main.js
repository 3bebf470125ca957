"use strict";
// Joins the parts. The fragment holds the whole state: controls change it, and the page follows.
const byId = (id) => document.getElementById(id);
const [area, tip, card] = ["stage", "tip", "card"].map(byId);
const canvas = Object.assign(element("canvas"), { tabIndex: 0, ariaLabel: "The map of the sites" });
area.prepend(canvas);

const attributes = { alpha: false, preserveDrawingBuffer: true }; // or it would print black
const context = canvas.getContext("webgl2", attributes) ?? canvas.getContext("webgl", attributes);
const stage = context ? new Landscape(canvas, context, redraw, steered) : new FlatMap(canvas, redraw, steered);
const labels = new Labels(byId("labels"));
document.body.classList.toggle("is-flat", !context);
byId("hint").textContent = stage.hint;

const REST_MS = 150;
let state, view, isFrameDue, addressTimer, stageSize;

// Returns whether another frame is due.
function draw() {
  const isMoving = stage.draw();
  labels.draw(stage, [byId("caption"), byId("hint")]);
  return isMoving;
}

function redraw() {
  if (isFrameDue) return;
  isFrameDue = true;
  area.setAttribute("aria-busy", true);
  requestAnimationFrame(() => {
    const isMoving = draw();
    isFrameDue = false;
    area.setAttribute("aria-busy", isMoving);
    if (isMoving) redraw();
  });
}

// Browsers limit how often a page may rewrite its address, so that waits for the camera to rest.
function steered() {
  state.camera = stage.pose.map((number) => Number(number.toFixed(2)));
  clearTimeout(addressTimer);
  addressTimer = setTimeout(keepCamera, REST_MS);
}

// Replaces the address, so that Back goes to the last view and not through each drag.
function keepCamera() {
  if (!addressTimer) return;
  addressTimer = clearTimeout(addressTimer);
  history.replaceState(null, "", fragmentOf(state));
  showTabs();
}

// Other sites need another camera.
function go(changes) {
  keepCamera();
  const showsOthers = "site" in changes || (state.view === "chosen" && !view.focus);
  location.hash = fragmentOf({ ...state, ...changes, camera: showsOthers ? null : state.camera });
}

function toggleChosen({ site }) {
  go({ chosen: state.chosen.includes(site) ? state.chosen.filter((name) => name !== site) : [...state.chosen, site] });
}

function frameView(isSudden) {
  const shown = view.members.size ? [...view.members] : sites;
  isSudden ||= matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (state.camera && !document.body.classList.contains("is-printing")) stage.look(state.camera, isSudden);
  else if (shown.length) stage.frame(shown, isSudden);
}

function showOnStage(part) {
  stage.show(part);
  labels.show(part);
  redraw();
}

// The sites of one line of the key, or with null all again, for readers who cannot tell its colour from the others.
function singleOut(line) {
  const { lines } = scene.colourings[state.colour];
  const members = new Set([...view.members].filter((site) => lines[site.number] === line));
  showOnStage(line === null ? view : { ...view, members, arcs: [] });
  for (const item of byId("key").children) item.classList.toggle("is-singled-out", item.dataset.line === `${line}`);
}

function followFragment() {
  const [before, cameraBefore] = [view?.members, state?.camera];
  addressTimer = clearTimeout(addressTimer);
  state = stateOf(location.hash);
  view = viewOf(state);
  showPanels();
  showOnStage(view);
  const isResized = resizeStage(); // the key may take more or fewer lines
  const showsOthers = before?.size !== view.members.size || [...before].some((site) => !view.members.has(site));
  // A new colouring leaves the camera where it is.
  if (showsOthers || isResized || `${cameraBefore}` !== `${state.camera}`) frameView(!before);
}

function showPanels() {
  byId("caption").replaceChildren(element("b", view.title), element("span", view.note));
  byId("key").replaceChildren(...colourKey(view, singleOut));
  byId("arc-key").replaceChildren(...arcKey(view));
  tip.hidden = true;
  card.hidden = !view.focus && !(state.view === "chosen" && state.chosen.length);
  if (view.focus) card.replaceChildren(...siteCard(view.focus, state, toggleChosen));
  else if (!card.hidden) card.replaceChildren(...chosenCard(view.members, state, () => go({ chosen: [] })));
  showTabs();
}

function showTabs() {
  for (const tab of document.querySelectorAll("nav a")) {
    const { view: name, colour } = tab.dataset;
    tab.href = fragmentOf(colour ? { ...state, colour } : { ...state, view: name, site: null, camera: null });
    tab.setAttribute("aria-current", colour ? colour === state.colour : name === state.view && !view.focus);
    if (name === "chosen") tab.textContent = state.chosen.length ? `Chosen (${state.chosen.length})` : "Chosen";
  }
}

// A label lies over whatever stands behind it.
function siteAt(x, y) {
  return labels.siteAt(x, y) ?? stage.siteAt(x, y);
}

function hover({ offsetX: x, offsetY: y, buttons }) {
  const site = buttons ? undefined : siteAt(x, y);
  labels.underline(site);
  tip.hidden = !site;
  area.classList.toggle("is-over-site", Boolean(site));
  if (!site) return;
  tip.replaceChildren(...siteFigures(site));
  const beside = (at, size, room) => `${Math.max(4, at + size + 20 < room ? at + 16 : at - size - 16)}px`;
  tip.style.left = beside(x, tip.offsetWidth, area.clientWidth);
  tip.style.top = beside(y, tip.offsetHeight, area.clientHeight);
}

// Returns whether its size changed.
function resizeStage() {
  const [before, { clientWidth, clientHeight }] = [stageSize, area];
  stageSize = `${clientWidth} ${clientHeight} ${devicePixelRatio}`;
  if (stageSize !== before) stage.resize(clientWidth, clientHeight);
  return stageSize !== before;
}

function fitStage() {
  if (resizeStage()) frameView(true);
  redraw();
}

let pressed;
canvas.addEventListener("pointerdown", (event) => (pressed = event.isPrimary ? event : null)); // a pinch is no tap
canvas.addEventListener("pointerup", (event) => {
  const dragged = Math.hypot(event.clientX - pressed?.clientX, event.clientY - pressed?.clientY);
  const site = event.button === 0 && dragged < 5 && siteAt(event.offsetX, event.offsetY);
  if (site) event.shiftKey ? toggleChosen(site) : go({ site: site.site });
});
canvas.addEventListener("pointermove", hover);
for (const leaving of ["pointerleave", "wheel"]) {
  canvas.addEventListener(leaving, () => {
    tip.hidden = true;
    labels.underline(null);
  });
}
addEventListener("click", keepCamera, { capture: true }); // before a link is followed
addEventListener("keydown", (event) => {
  if (event.target === byId("find") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key.toLowerCase() === "h") document.body.classList.toggle("is-bare");
  if (event.key === "Escape") go({ view: "all", site: null });
});
addEventListener("hashchange", followFragment);
for (const moment of ["beforeprint", "afterprint"]) {
  addEventListener(moment, () => {
    document.body.classList.toggle("is-printing", moment === "beforeprint");
    fitStage();
    draw();
  });
}
startFinder(byId("find"), byId("found"), ({ site }) =>
  go(state.view === "chosen" && !view.focus ? { chosen: [...new Set([...state.chosen, site])] } : { site }),
);
followFragment();
new ResizeObserver(fitStage).observe(area);
