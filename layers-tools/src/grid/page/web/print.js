// Prepares the page for printing. Paper cannot scroll, so the grid is cut into strips. With teams, both team
// boards are printed.

import { byId, fill, inputById, make } from "./dom.js";
import { tableParts } from "./table.js";
import { filtered, SCOPES, view } from "./view.js";

/** The width that A4 and Letter paper have next to the names. This constant and the next two are in millimetres. */
const ROOM = 136;
const CELL = 5.6;
/** One line of a name. */
const LINE = 3.6;
/** This is fewer letters than would fit, because a line breaks only between words. */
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
