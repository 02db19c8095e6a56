// The bits that are left, and the tables under the grid.

import { bullets, byId, fill, make, prose } from "./dom.js";

const NUMBER_HEADINGS = ["Category", "Mask", "Group index", "Index"];

/** @param {Matrix["tables"][number]} table @returns {HTMLElement} */
function factTable({ title, headings, rows }) {
  const top = make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, heading)));
  const lines = rows.map(([name, ...cells]) => {
    const rest = cells.map((text, at) => {
      const className = NUMBER_HEADINGS.includes(headings[at + 1]) ? "number" : "";
      return make("td", { className }, ...(headings[at + 1] === "About" ? prose(text) : [text]));
    });
    return make("tr", {}, make("th", { scope: "row" }, name), ...rest);
  });
  const table = make("table", {}, make("thead", {}, top), make("tbody", {}, ...lines));
  const scrolls = make("div", { tabIndex: 0, role: "group", ariaLabel: title }, table);
  return make("section", {}, make("h2", {}, title), scrolls);
}

/** @param {Matrix | null} matrix @param {boolean} isPacking */
export function drawFacts(matrix, isPacking) {
  const bits = byId("bits");
  bits.className = matrix?.bitsLeft === null && !isPacking ? "bad" : "";
  if (!matrix || isPacking) {
    fill(bits, matrix && "Choosing the numbers…");
    fill(byId("facts"));
    return;
  }
  const left = `${matrix.bitsLeft} of ${matrix.bits} bits left${matrix.isPacked ? ", packed" : ""}`;
  fill(bits, matrix.bitsLeft === null ? `Out of bits: ${matrix.bits} are too few` : left);
  const notes = make("section", {}, make("h2", {}, "Bits"), bullets(matrix.notes));
  fill(byId("facts"), ...matrix.tables.map(factTable), notes);
}
