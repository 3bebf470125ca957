"use strict";
// What a URL's fragment asks for, and which sites and links that shows.
const MOST_VISIBLE = Math.min(60, Math.max(10, Math.round(sites.length / 4)), sites.length);
const MOST_ARCS = 800;
const BACKGROUND_ARCS = 90;
const OUTWARD = "#ffc266";
const INWARD = "#8fd8ff";

function stateOf(fragment) {
  const asked = new URLSearchParams(fragment.slice(1));
  const among = (name, known) => known.find((value) => value === asked.get(name)) ?? known[0];
  return {
    view: among("view", ["all", "visible", "chosen"]),
    site: asked.get("site"),
    chosen: [...new Set(asked.getAll("chosen"))],
    colour: among("colour", Object.keys(scene.colourings)),
    camera: poseOf(asked.get("camera") ?? ""),
  };
}

// `x,y,span` and perhaps `,turn,tilt`. Anything else is no pose.
function poseOf(text) {
  const pose = text.split(",").map((part) => (part.trim() ? Number(part) : NaN));
  return [3, 5].includes(pose.length) && pose.every((number) => Math.abs(number) < 1e6) && pose[2] > 0 ? pose : null;
}

function fragmentOf({ view, site, chosen, colour, camera }) {
  const asked = new URLSearchParams(site === null ? { view } : { site });
  for (const name of chosen) asked.append("chosen", name);
  if (colour !== "sector") asked.set("colour", colour);
  return `#${asked}${camera ? `&camera=${camera}` : ""}`;
}

function viewOf(state) {
  const focus = siteNamed.get(state.site);
  const view = focus ? neighbourhood(focus) : { all: everything, visible: mostVisible, chosen }[state.view](state);
  const missing = state.site !== null && !focus ? [state.site] : state.view === "chosen" ? state.chosen : [];
  const absent = missing.filter((name) => !siteNamed.has(name));
  if (absent.length) view.note = `Not on this atlas: ${absent.join(", ").slice(0, 200)}.`;
  return { ...view, colour: state.colour };
}

function everything() {
  return among(sites, "Everything", sites.length ? counted(sites.length, "site") : "No site yet", BACKGROUND_ARCS);
}

function mostVisible() {
  const cited = sites.slice(0, MOST_VISIBLE).filter((site) => site.in_sites);
  const note = cited.length ? `The ${counted(cited.length, "site")} that most others link to` : "No link is known";
  return among(cited, "The most visible", note, BACKGROUND_ARCS);
}

function chosen(state) {
  const found = state.chosen.map((name) => siteNamed.get(name)).filter(Boolean);
  const note = found.length ? counted(found.length, "site") : "Find or shift-click sites to choose them";
  return among(found, "Chosen sites", note, MOST_ARCS);
}

function among(shown, title, note, mostArcs) {
  const members = new Set(shown);
  const between = links.filter((link) => members.has(link.source) && members.has(link.target));
  const arcs = between.slice(0, mostArcs).map((link) => ({ ...link, colour: null }));
  const drawn = arcs.length < between.length ? `the ${arcs.length} strongest links` : "the links";
  return { members, arcs, title, note: `${note}${arcs.length ? `, and ${drawn} between them` : ""}.` };
}

function neighbourhood(focus) {
  const all = [...focus.outward, ...focus.inward].sort((a, b) => b.count - a.count);
  const arcs = all.slice(0, MOST_ARCS).map((link) => ({ ...link, colour: link.source === focus ? OUTWARD : INWARD }));
  const members = new Set([focus, ...all.flatMap((link) => [link.source, link.target])]);
  const known = (focus.in_sites ?? 0) + (focus.out_sites ?? 0);
  const part = arcs.length < known ? ` ${figure(arcs.length)} of its ${figure(known)} ties are drawn.` : "";
  const note = `Its neighbourhood of ${counted(members.size - 1, "site")}.${part}`;
  return { focus, members, arcs, title: focus.site, note };
}
