"use strict";
// The words around the stage. Names from the web enter the page only as text nodes.
const LISTED_LINKS = 6;
const BASES = { examples: "its text", words: "its text", links: "its links" };

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function keyLine(colour, name, count) {
  const swatch = element("i");
  swatch.style.background = colour;
  return element("li", swatch, name, element("small", count));
}

// Only the colours that stand in the view, each with its number of sites there.
function colourKey(view, singleOut) {
  const { key, lines } = scene.colourings[view.colour];
  const counts = key.map(() => 0);
  for (const site of view.members) counts[lines[site.number]]++;
  return key.flatMap(({ colour, name }, number) => {
    if (!counts[number]) return [];
    const label = Object.assign(element("span", name), { title: name });
    const line = Object.assign(keyLine(colour, label, figure(counts[number])), { tabIndex: 0 });
    line.dataset.line = number;
    for (const coming of ["pointerenter", "focus"]) line.addEventListener(coming, () => singleOut(number));
    for (const going of ["pointerleave", "blur"]) line.addEventListener(going, () => singleOut(null));
    return line;
  });
}

// Outside a neighbourhood, arcs take their sites' colours and need no key.
function arcKey({ arcs }) {
  return Object.entries({ "links from it": OUTWARD, "links to it": INWARD })
    .filter(([, colour]) => arcs.some((arc) => arc.colour === colour))
    .map(([name, colour]) => keyLine(colour, element("span", name), ""));
}

function siteFigures(site) {
  const tally = (count, way, others) =>
    count === null ? "not observed" : `${counted(count, "link")} ${way} ${counted(others, "site")}`;
  const rows = {
    Pages: site.isCharted ? `${site.is_complete === false ? "at least " : ""}${figure(site.pages)}` : "uncharted",
    Visibility: tally(site.in_links, "from", site.in_sites),
    Luminosity: tally(site.out_links, "to", site.out_sites),
    Sector: site.sector ?? "unknown",
    Subject: site.subject ?? "unsure",
  };
  const basis = BASES[site.subject_basis];
  if (basis) rows.Confidence = `${Math.min(99, Math.round(100 * site.subject_confidence))}%, from ${basis}`;
  const cells = Object.entries(rows).flatMap(([name, text]) => [element("dt", name), element("dd", text)]);
  return [element("h3", site.site), Object.assign(element("dl", ...cells), { className: "figures" })];
}

function siteLine(site, state, count) {
  const link = Object.assign(element("a", site.site), { href: fragmentOf({ ...state, site: site.site, camera: null }) });
  return keyLine(colourOf(site, state.colour), link, count);
}

function siteCard(site, state, toggle) {
  const button = element("button", state.chosen.includes(site.site) ? "Remove from chosen" : "Add to chosen");
  button.addEventListener("click", () => toggle(site));
  const strongest = (direction, heading, end) => {
    const lines = site[direction].slice(0, LISTED_LINKS).map((link) => siteLine(link[end], state, figure(link.count)));
    const title = Object.assign(element("h2", heading), { className: direction });
    return lines.length ? [title, element("ul", ...lines)] : [];
  };
  const href = `site.html?${new URLSearchParams({ name: site.site })}`;
  return [
    ...siteFigures(site),
    Object.assign(element("a", "Its page in the report"), { className: "to-site", href }),
    button,
    ...strongest("outward", "Links most to", "target"),
    ...strongest("inward", "Linked most from", "source"),
  ];
}

function chosenCard(members, state, clear) {
  const button = element("button", "Clear");
  button.addEventListener("click", clear);
  return [element("h2", "Chosen"), element("ul", ...[...members].map((site) => siteLine(site, state, ""))), button];
}
