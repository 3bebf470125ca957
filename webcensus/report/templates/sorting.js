// Makes each column heading of a sortable table a button that sorts by it.
for (const heading of document.querySelectorAll("table.sortable thead th")) {
  if (!heading.textContent.trim()) continue;
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  heading.append(button);
  button.addEventListener("click", () => sortBy(heading));
}

function sortBy(heading) {
  const isNumeric = heading.classList.contains("n");
  const order = heading.getAttribute("aria-sort");
  const isDescending = order ? order === "ascending" : isNumeric;
  for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", isDescending ? "descending" : "ascending");

  const body = heading.closest("table").tBodies[0];
  const key = (row) => {
    const cell = row.cells[heading.cellIndex];
    return isNumeric ? Number(cell.dataset.value || -1) : cell.textContent.trim();
  };
  const compare = (a, b) => (isNumeric ? key(a) - key(b) : key(a).localeCompare(key(b), "en", { numeric: true }));
  body.append(...[...body.rows].sort((a, b) => (isDescending ? compare(b, a) : compare(a, b))));
}
