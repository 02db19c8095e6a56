// Paper cannot scroll or switch, so it gets the grid in strips, and both of the folded boards.

import { byId, fill, inputById, make } from "./dom.js";
import { tableParts } from "./table.js";
import { filtered, SCOPES, view } from "./view.js";

/** As many as fit across A4 or Letter, beside the names. */
const COLUMNS_A_STRIP = 24;

/** @param {Board} board @returns {HTMLElement[]} */
function strips(board) {
  const filter = inputById("filter").value.trim();
  const [rows, columns] = filtered(board, filter, inputById("narrow").checked);
  return Array.from({ length: Math.ceil(columns.length / COLUMNS_A_STRIP) }, (_, strip) => {
    const some = columns.slice(strip * COLUMNS_A_STRIP, (strip + 1) * COLUMNS_A_STRIP);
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
