"use strict";
// The page's data: sites, the most visible first, and the links between them.
const scene = JSON.parse(document.getElementById("scene").textContent);

const sites = scene.sites.site.map((_, number) => {
  const site = { number, outward: [], inward: [] };
  for (const [column, values] of Object.entries(scene.sites)) site[column] = values[number];
  site.isCharted = site.pages !== null;
  site.top = site.globe_radius === null ? site.height : site.globe_height + 1.2 * site.globe_radius;
  return site;
});
const siteNamed = new Map(sites.map((site) => [site.site, site]));

// The strongest first.
const links = scene.links.source
  .map((source, n) => ({ source: sites[source], target: sites[scene.links.target[n]], count: scene.links.links[n] }))
  .sort((a, b) => b.count - a.count);
for (const link of links) {
  link.source.outward.push(link);
  link.target.inward.push(link);
}

function colourOf(site, by) {
  const { key, lines } = scene.colourings[by];
  return key[lines[site.number]].colour;
}

const figure = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
