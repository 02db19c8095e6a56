// A board as a table, for the screen or for paper.

import { make, visible } from "./dom.js";
import { answerAt, MARKS, pendingAt, VERBS, view } from "./view.js";

/** A long name loses its middle, since names most often differ at the end. */
const KEPT_AT_END = 4;

/** @param {Head} head @param {string} scope @returns {HTMLTableCellElement} */
function heading(head, scope) {
  const letters = [...head.name];
  const cut = letters.length > KEPT_AT_END + 1 ? -KEPT_AT_END : letters.length;
  const [start, end] = [letters.slice(0, cut), letters.slice(cut)].map((part) => make("span", {}, part.join("")));
  const className = [head.stateOf !== null && "state", head.isSensor && "sensor"].filter(Boolean).join(" ");
  const name = visible(head.name);
  return make("th", { scope, className, title: name, ariaLabel: name }, make("div", {}, start, end));
}

/** Touches the cell only if it has changed. @param {HTMLTableCellElement} cell @param {Place} place @param {Board} board */
export function paint(cell, place, board) {
  const { verdict, lock, hasChanged } = answerAt(place, board);
  const pending = board === view.board ? pendingAt(place) : undefined;
  const shown = pending ?? verdict ?? "mixed";
  const is = `${shown}${lock ? " locked" : ""}${hasChanged ? " changed" : ""}${pending ? " pending" : ""}`;
  if (cell.getAttribute("data-is") === is) return;
  cell.setAttribute("data-is", is);
  cell.setAttribute("aria-label", VERBS[shown]);
  if (cell.textContent !== MARKS[shown]) cell.textContent = MARKS[shown];
}

/** @param {Board} board @param {number[]} rows @param {number[]} columns @returns {HTMLTableSectionElement[]} */
export function tableParts(board, rows, columns) {
  const top = make("tr", {}, make("td", {}), ...columns.map((column) => heading(board.heads[column], "col")));
  const body = make("tbody", {});
  for (const row of rows) {
    const line = body.appendChild(make("tr", {}, heading(board.heads[row], "row")));
    for (const column of columns) paint(line.appendChild(document.createElement("td")), [row, column], board);
  }
  return [make("thead", {}, top), body];
}
