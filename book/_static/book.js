// Tables that fit the page and sort, figures that zoom, and folds that open for a link into them.
(() => {
  const LONG_TEXT = 30;
  const LEAST_SCALE = 0.8;

  function onActivate(element, action) {
    element.tabIndex = 0;
    element.addEventListener("click", (event) => {
      event.preventDefault();
      action();
    });
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      action();
    });
  }

  function sortKey(cell) {
    const text = (cell?.dataset.sort ?? cell?.textContent ?? "").trim();
    if (/^(|nan|[-–—])$/i.test(text)) return null;
    const number = parseFloat(text.replaceAll(",", "").replace("−", "-"));
    return Number.isNaN(number) ? text : number;
  }

  function sortBy(table, header, column) {
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const rows = [...table.tBodies[0].rows].map((row) => [sortKey(row.cells[column]), row]);
    rows.sort(([a], [b]) => {
      if (a === null || b === null) return (a === null) - (b === null); // blanks go last either way
      if (typeof a === "number" && typeof b === "number") return sign * (a - b);
      return sign * String(a).localeCompare(String(b), "en", { numeric: true });
    });
    table.tBodies[0].append(...rows.map(([, row]) => row));
  }

  function makeSortable(table) {
    const filledTo = []; // per column, the header row below its last cell: spans shift later cells
    [...(table.tHead?.rows ?? [])].forEach((row, depth, rows) => {
      let next = 0;
      for (const header of row.cells) {
        while (filledTo[next] > depth) next++;
        const column = next;
        for (; next < column + header.colSpan; next++) filledTo[next] = depth + header.rowSpan;
        if (depth + header.rowSpan === rows.length) onActivate(header, () => sortBy(table, header, column));
      }
    });
  }

  // Fonts differ in width, so only the browser knows. A table that would get too small scrolls instead.
  function shrinkToFit(table) {
    table.style.fontSize = "";
    const scale = table.parentElement.clientWidth / table.offsetWidth;
    if (scale < LEAST_SCALE || !(scale < 1)) return;
    table.style.fontSize = `${0.98 * scale * parseFloat(getComputedStyle(table).fontSize)}px`;
  }

  function zoom(image) {
    const dialog = Object.assign(document.createElement("dialog"), { className: "zoom" });
    dialog.append(Object.assign(new Image(), { src: image.src, alt: image.alt }));
    dialog.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    dialog.addEventListener("keydown", (event) => event.stopPropagation()); // Sphinx would swallow Escape
    document.body.append(dialog);
    dialog.showModal();
  }

  function reveal(hash) {
    const target = document.getElementById(decodeURIComponent(hash.slice(1)));
    if (!target) return;
    target.querySelector(":scope > details.folded-table")?.setAttribute("open", "");
    for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) {
      fold.open = true;
    }
    target.scrollIntoView();
  }

  window.addEventListener("hashchange", () => reveal(location.hash));
  document.addEventListener("DOMContentLoaded", () => {
    // A second click on a link changes no hash.
    for (const link of document.querySelectorAll(".claim-evidence > summary > a, .verdict-map a")) {
      link.addEventListener("click", () => reveal(link.hash));
    }
    document.querySelectorAll("table.results").forEach(makeSortable);
    for (const cell of document.querySelectorAll("table.results td")) {
      cell.classList.toggle("wraps", cell.textContent.length > LONG_TEXT);
    }
    const resized = new ResizeObserver((boxes) =>
      requestAnimationFrame(() => boxes.forEach(({ target }) => shrinkToFit(target.querySelector("table")))),
    );
    document.querySelectorAll(".table-scroll").forEach((box) => resized.observe(box));
    for (const image of document.querySelectorAll("figure img, .cell_output img")) {
      onActivate(image, () => zoom(image));
    }
    reveal(location.hash);
  });
})();
