"use strict";
// A list's address holds its whole state. The server has chosen the rows already; offline they are chosen here, by the
// rules of lists.py. Text from the web enters the page only as text nodes.
const byId = (id) => document.getElementById(id);
const list = JSON.parse(byId("outline").text);
const asked = new URLSearchParams(location.search);
const names = Object.keys(list.types);
const filters = [...new Map(asked)].filter(([name]) => names.includes(name));
const page = Math.max(1, parseInt(asked.get("page")) || 1);
const figure = (count) => Number(count).toLocaleString("en", { maximumFractionDigits: 18 });
const rangeOf = (name, value) => list.types[name] === "number" && value.match(list.range);
const caseless = (text) => text.replaceAll("İ", "i").toLowerCase().replaceAll("ς", "σ");
const wordsAmong = (words, value) => (words && Object.hasOwn(words, value) ? words[value] : undefined);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function addressWith(changes) {
  const changed = new URLSearchParams(asked);
  for (const [name, value] of Object.entries({ page: null, ...changes })) {
    value === null ? changed.delete(name) : changed.set(name, value);
  }
  return `?${changed}`;
}

function hostIn(text) {
  const url = text.includes("://") ? text : `http://${text}`;
  if (text.includes(" ") || !URL.canParse(url)) return null;
  return new URL(url).hostname.toLowerCase().replace(/^www\.|\.+$/g, "");
}

function chosenRows() {
  const { cells } = list;
  const tests = filters.map(([name, value]) => {
    const range = rangeOf(name, value);
    if (!range) return (row) => (cells[name][row] ?? "") === value;
    const [low, high] = [Number(range[1]), Number(range[2] || Infinity)];
    return (row) => cells[name][row] !== null && low <= cells[name][row] && cells[name][row] <= high;
  });
  const text = (asked.get("q") ?? "").trim();
  const [words, host] = [caseless(text).split(/\s+/).slice(0, 20), cells.hosts && hostIn(text)];
  const texts = names.filter((name) => list.types[name] === "text");
  const holdsWords = (row) => {
    const all = caseless(texts.map((name) => cells[name][row] ?? "").join(" "));
    return words.every((word) => all.includes(word));
  };
  const isOnHost = (row) =>
    (cells.hosts[row] ?? "").split(" ").some((own) => own === host || own === `www.${host}`) ||
    `.${host}`.endsWith(`.${cells.site[row]}`);
  if (text) tests.push((row) => holdsWords(row) || (host && isOnHost(row)));
  const rows = [...Array(list.held).keys()].filter((row) => tests.every((test) => test(row)));

  const [, minus, by] = (asked.get("sort") ?? "").match(/^(-?)(.*)$/s);
  if (!names.includes(by)) return rows;
  const keys = cells[by].map((value) => (value !== null && list.types[by] === "number" ? Number(value) : value));
  const compare = (a, b) => (a === null) - (b === null) || ((a > b) - (a < b)) * (minus ? -1 : 1);
  return rows.sort((one, other) => compare(keys[one], keys[other]));
}

function cellOf({ name, kind, leads_to, words }, row) {
  const value = list.cells[name][row];
  const isAmount = ["count", "share", "bytes", "mean", "rank"].includes(kind);
  const text = value === null ? "–" : (wordsAmong(words, value) ?? (kind === "count" ? figure(value) : value));
  const filled = (_, field) => encodeURIComponent(list.cells[field][row] ?? "");
  let href;
  if (!value || (isAmount && !Number(value))) href = null;
  else if (leads_to) href = leads_to.replace(/\?|$/, ".html$&").replace(/\{(\w+)\}/g, filled);
  else if (kind === "site") href = `site.html?${new URLSearchParams({ name: value })}`;
  else if (kind === "url" && /^(https?|ftp|gopher):\/\//.test(value)) href = value;
  return element("td", { className: isAmount ? "n" : kind }, href ? element("a", { href }, text) : text);
}

// As `webcensus export` writes it: all text is quoted, and none starts a formula.
function csvOf(rows) {
  const formula = new RegExp(list.formula);
  const field = (name, value) =>
    value !== null && list.types[name] === "text" ? `"${value.replace(formula, "'$1").replaceAll('"', '""')}"` : value;
  const lines = [names, ...rows.map((row) => names.map((name) => field(name, list.cells[name][row])))];
  return new Blob(["\ufeff", ...lines.map((line) => `${line.join(",")}\n`)], { type: "text/csv" });
}

function showOffline() {
  const rows = chosenRows();
  const shown = rows.slice((page - 1) * list.a_page, page * list.a_page);
  byId("rows").tBodies[0].replaceChildren(
    ...shown.map((row) => element("tr", {}, ...list.columns.map((column) => cellOf(column, row)))),
  );
  byId("save").addEventListener("click", () => (byId("save").href = URL.createObjectURL(csvOf(rows))), { once: true });
  const site = asked.get("site");
  if (list.whole_sites.includes(site)) byId("cut").remove();
  else if (site && byId("cut")) byId("of-site").textContent = ` --site '${site.replaceAll("'", "'\\''")}'`;
  return rows.length;
}

function showFilters() {
  const form = byId("filters");
  const columnOf = (name) => list.columns.find((column) => column.name === name);
  const headingOf = (name) => columnOf(name)?.heading ?? name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
  const wordsOf = (name, value) =>
    wordsAmong(columnOf(name)?.names, value) ?? wordsAmong({ true: "yes", false: "no", "": "none" }, value) ?? value;
  form.elements.q.value = asked.get("q") ?? "";
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    location.search = addressWith({ q: form.elements.q.value || null });
  });
  const menus = Object.entries(list.choices).filter(([name, values]) =>
    asked.has(name) ? values.includes(asked.get(name)) : values.length > 1,
  );
  for (const [name, values] of menus) {
    const options = values.map((value) => new Option(wordsOf(name, value), value, false, value === asked.get(name)));
    const menu = element("select", { ariaLabel: headingOf(name) }, new Option(`${headingOf(name)}: any`, ""), ...options);
    menu.value = asked.get(name) ?? "";
    menu.addEventListener("change", () => (location.search = addressWith({ [name]: menu.value || null })));
    form.append(menu);
  }
  // On paper there are no menus, so the heading says what was chosen.
  const chosen = menus.filter(([name]) => asked.has(name)).map(([name]) => wordsOf(name, asked.get(name)));
  if (chosen.length) document.querySelector("h1").append(" ", element("small", { className: "soft" }, chosen.join(", ")));
  for (const [name, value] of filters.filter(([name]) => !menus.some(([menu]) => menu === name))) {
    const range = rangeOf(name, value);
    let words = !range ? wordsOf(name, value) : figure(range[1]) + (range[2] ? ` to ${figure(range[2])}` : " or more");
    if (columnOf(name)?.kind === "site") words = element("a", { href: `site.html?${new URLSearchParams({ name: value })}` }, value);
    const remove = element("a", { href: addressWith({ [name]: null }), ariaLabel: "Remove this filter" }, "×");
    byId("chips").append(element("span", { className: "chip" }, `${headingOf(name)}: `, element("bdi", {}, words), remove));
  }
}

function showColumns() {
  const isFixed = (name) => asked.has(name) && !rangeOf(name, asked.get(name));
  for (const [number, { name, is_empty }] of [...list.columns.entries()].reverse()) {
    const heading = byId("rows").rows[0].cells[number];
    const [first, second] = list.types[name] === "number" ? [`-${name}`, name] : [name, `-${name}`];
    const sort = asked.get("sort");
    heading.replaceChildren(element("a", { href: addressWith({ sort: sort === first ? second : first }) }, heading.textContent));
    if (sort === first || sort === second) heading.ariaSort = sort === name ? "ascending" : "descending";
    const isAlike = isFixed(name) && !(number === 0 && list.matches === 1);
    if (is_empty || isAlike) for (const row of byId("rows").rows) row.cells[number].remove();
  }
}

function showPlace() {
  const { matches, total, a_page } = list;
  const rows = `${figure(total)} ${total === 1 ? "row" : "rows"}`;
  byId("count").textContent = !total ? "None" : matches === total ? rows : `${figure(matches)} of ${rows}`;
  byId("rows").hidden = byId("save").hidden = !matches;
  const pages = Math.ceil(matches / a_page);
  if (pages > 1) byId("place").textContent = `Page ${figure(page)} of ${figure(pages)}`;
  for (const [rel, other] of [["prev", Math.min(page - 1, pages)], ["next", page + 1]]) {
    const link = document.querySelector(`[rel=${rel}]`);
    Object.assign(link, { href: addressWith({ page: other }), hidden: other < 1 || other > pages });
  }
}

if (list.cells) list.matches = showOffline();
else byId("save").search = addressWith({});
showFilters();
showColumns();
showPlace();
