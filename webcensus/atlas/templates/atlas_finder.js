"use strict";
// Find a site by any part of its name.
const MOST_FOUND = 8;

function sitesLike(typed) {
  const text = typed.trim().toLowerCase();
  const host = text.replace(/^[a-z]+:\/\//, "").split("/")[0];
  const closeness = ({ site }) => {
    const name = site.toLowerCase();
    return [name === text, name.startsWith(text), `.${host}`.endsWith(`.${name}`), name.includes(text)].indexOf(true);
  };
  const found = text ? sites.filter((site) => closeness(site) >= 0) : [];
  return found.sort((a, b) => closeness(a) - closeness(b) || b.isCharted - a.isCharted).slice(0, MOST_FOUND);
}

function startFinder(input, list, pick) {
  let [found, current] = [[], 0];
  const render = (isOpen) => {
    const options = found.map((site, n) => {
      const option = Object.assign(element("a", site.site), { id: `found-${n}` });
      option.setAttribute("role", "option");
      option.setAttribute("aria-selected", n === current);
      option.addEventListener("click", () => finish(site));
      return option;
    });
    list.replaceChildren(...(options.length ? options : [element("p", "No such site on this atlas.")]));
    list.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
    input.setAttribute("aria-activedescendant", options[current]?.id ?? "");
  };
  const finish = (site) => {
    [input.value, found] = ["", []];
    render(false);
    pick(site);
  };
  input.addEventListener("input", () => {
    [found, current] = [sitesLike(input.value), 0];
    render(Boolean(input.value.trim()));
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter" && found.length) finish(found[current]);
    if (!step || !found.length) return;
    event.preventDefault();
    current = (current + step + found.length) % found.length;
    render(true);
  });
  input.addEventListener("blur", () => render(false));
  list.addEventListener("mousedown", (event) => event.preventDefault()); // or the list would close before the click
}
