// Runs before each document's own scripts, in a world that they cannot see or change.
let movesTo = null;

if (window === top && location.protocol.startsWith("http")) {
  // The tab has shown other pages.
  sessionStorage.clear();
  window.name = "";
  // The page stays. Where it wanted to go is a lead for the crawl, like a meta refresh.
  navigation.addEventListener("navigate", (event) => {
    if (event.destination.sameDocument) return;
    event.preventDefault();
    if (event.downloadRequest === null && !event.formData) movesTo ??= event.destination.url;
  });
}

// Drawing a frame runs the page's animation callbacks and observers.
async function textSize(afterAFrame) {
  if (afterAFrame) await new Promise(requestAnimationFrame);
  return document.body?.innerText.trim().length ?? 0;
}

// The tree as it is shown: shadow roots in place of their hosts' children, and without `noscript`.
function shownCopy(node, inert) {
  const copy = inert.importNode(node, false);
  const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  // A form's fields can hide its properties.
  const parent = (node instanceof HTMLFormElement ? null : node.shadowRoot) ?? node;
  for (const child of assigned.length ? assigned : childrenOf.call(parent)) {
    if (child.localName !== "noscript") Node.prototype.appendChild.call(copy, shownCopy(child, inert));
  }
  return copy;
}
const childrenOf = Object.getOwnPropertyDescriptor(Node.prototype, "childNodes").get;

function snapshot(url, longest) {
  const inert = document.implementation.createHTMLDocument();
  const root = document.documentElement ? shownCopy(document.documentElement, inert) : inert.documentElement;
  // A router may have changed the address, and with it where relative links lead.
  if (document.baseURI.split("#")[0] !== url.split("#")[0]) {
    const base = root.querySelector("base[href]") ?? inert.createElement("base");
    base.setAttribute("href", document.baseURI);
    (root.querySelector("head") ?? root).prepend(base);
  }
  const doctype = document.doctype ? new XMLSerializer().serializeToString(document.doctype) : "";
  return { html: (doctype + root.outerHTML).slice(0, longest).toWellFormed(), url: location.href, movesTo };
}

// Takes away the page's elements, frames, listeners and animations. Its timers stand still with its clock.
function clear() {
  document.open();
  document.close();
  for (let id = requestAnimationFrame(() => {}), left = 1000; id && left; left--) cancelAnimationFrame(id--);
}
