// The bits that are left, and the tables under the grid.

import { bullets, byId, fill, make, prose } from "./dom.js";

/** The class of each column that has one. @type {Record<string, string | undefined>} */
const COLUMNS = {
  Category: "number technical",
  Mask: "number technical",
  "Group index": "number technical",
  Index: "number technical",
  About: "about",
};

/** @param {Matrix["tables"][number]} table @returns {HTMLElement} */
function factTable({ title, headings, rows }) {
  const classes = headings.map((heading) => COLUMNS[heading] ?? "");
  const top = make("tr", {}, ...headings.map((text, at) => make("th", { scope: "col", className: classes[at] }, text)));
  const lines = rows.map(([name, ...cells]) => {
    const rest = cells.map((text, at) =>
      make(
        "td",
        { className: classes[at + 1], title: headings[at + 1] },
        ...(headings[at + 1] === "About" ? prose(text) : [text]),
      ),
    );
    return make("tr", {}, make("th", { scope: "row" }, name), ...rest);
  });
  const table = make("table", {}, make("thead", {}, top), make("tbody", {}, ...lines));
  const scrolls = make("div", { tabIndex: 0, role: "group", ariaLabel: title }, table);
  // With Details off, a table of numbers would show only the names.
  const isOnlyNumbers = classes.slice(1).every((name) => name.includes("technical"));
  return make("section", { className: isOnlyNumbers ? "technical" : "" }, make("h2", {}, title), scrolls);
}

/** @param {Matrix | null} matrix @param {State | null} state the editor's */
export function drawFacts(matrix, state) {
  const bits = byId("bits");
  bits.className = state?.isOutOfBits ? "bad" : "";
  if (!matrix || state?.isPacking) {
    fill(bits, matrix && "Choosing the numbers…");
    fill(byId("facts"));
    return;
  }
  if (matrix.isAGame) {
    fill(bits, matrix.notes[0]);
    fill(byId("facts"), ...matrix.tables.map(factTable));
    return;
  }
  const left = `${matrix.bitsLeft} of ${matrix.bits} bits left${matrix.isPacked ? ", packed" : ""}`;
  const room = matrix.isPacked
    ? "Packed"
    : `${matrix.bitsLeft} more ${matrix.bitsLeft === 1 ? "layer fits" : "layers fit"}`;
  const lack = state?.isOutOfBits ? "Too many layers" : "No numbers until the errors are fixed";
  if (matrix.bitsLeft === null) fill(bits, lack);
  else fill(bits, room, make("span", { className: "technical" }, ` (${left})`));
  const notes = make("section", { className: "technical" }, make("h2", {}, "Bits"), bullets(matrix.notes));
  fill(byId("facts"), ...matrix.tables.map(factTable), notes);
}
