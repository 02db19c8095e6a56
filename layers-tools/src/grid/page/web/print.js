// Paper cannot scroll or switch, so it gets the grid in strips, and both of the folded boards.

import { byId, fill, inputById, make } from "./dom.js";
import { tableParts } from "./table.js";
import { filtered, SCOPES, view } from "./view.js";

/** In millimetres, as are the next two: what A4 and Letter have beside the names. */
const ROOM = 136;
const CELL = 5.6;
/** One line of a name. */
const LINE = 3.6;
/** Fewer than fit, since a line ends with a word. */
const LETTERS_A_LINE = 20;

/** A name that wraps widens its column. @param {string} name @returns {number} */
function columnWidth(name) {
  const letters = [...name].reduce((sum, letter) => sum + (/[ -@[-~]/.test(letter) ? 1 : 2), 0);
  return Math.max(CELL, LINE * Math.ceil(letters / LETTERS_A_LINE));
}

/** @param {Board} board @param {number[]} columns @returns {number[][]} */
function pageWide(board, columns) {
  /** @type {number[][]} */
  const parts = [];
  let left = 0;
  for (const column of columns) {
    const width = columnWidth(board.heads[column].name);
    if (width > left) {
      parts.push([]);
      left = ROOM;
    }
    parts[parts.length - 1].push(column);
    left -= width;
  }
  return parts;
}

/** @param {Board} board @returns {HTMLElement[]} */
function strips(board) {
  const filter = inputById("filter").value.trim();
  const [rows, columns] = filtered(board, filter, inputById("narrow").checked);
  return pageWide(board, columns).map((some, strip) => {
    const caption = [
      board.teams !== "any" && SCOPES[board.teams],
      filter !== "" && `Only names with “${filter}”`,
      some.length < columns.length && `Part ${strip + 1}`,
    ].filter(Boolean);
    return make(
      "table",
      { className: "board" },
      make("caption", {}, caption.join(". ")),
      ...tableParts(board, rows, some),
    );
  });
}

addEventListener("beforeprint", () => {
  const boards = view.matrix?.boards.filter((board) => (board.teams === "any") === (view.board.teams === "any"));
  fill(byId("paper"), ...(boards ?? []).flatMap(strips));
});
addEventListener("afterprint", () => fill(byId("paper")));
