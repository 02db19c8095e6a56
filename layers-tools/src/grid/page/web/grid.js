// The grid on the screen: its filter, its highlights, the pointer and the keys.

import { byId, fill, inputById, visible } from "./dom.js";
import { drawInspector, headline } from "./inspector.js";
import { paint, tableParts } from "./table.js";
import { filtered, heldPlace, hold, hooks, view } from "./view.js";

const grid = /** @type {HTMLTableElement} */ (byId("grid"));

/** @type {Record<string, [number, number] | undefined>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-10, 0],
  PageDown: [10, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** The board's rows and columns that are in the table. @type {[number[], number[]]} */
let shown = [[], []];
/** A summary of the table's headings. If the summary changes, the table must be built again. */
let shape = "";
/** @type {Element[]} */
let lit = [];
/** The one cell that Tab reaches. @type {HTMLElement | undefined} */
let tabStop;

/** Where the filter hides a row, the name of its column stands in. @param {Place} place @returns {HTMLTableCellElement | undefined} */
function cellAt([row, column]) {
  const [down, across] = [shown[0].indexOf(row), shown[1].indexOf(column)];
  if (down < 0 && column < 0 && shown[1].includes(row)) return grid.rows[0].cells[shown[1].indexOf(row) + 1];
  return down < 0 || (across < 0 && column >= 0) ? undefined : grid.rows[down + 1].cells[across + 1];
}

/** A column's name stands for its row. @param {EventTarget | null} target @returns {Place | null} */
function placeOf(target) {
  const cell = target instanceof Element ? target.closest("td, th") : null;
  if (!(cell instanceof HTMLTableCellElement)) return null;
  const row = shown[0][/** @type {HTMLTableRowElement} */ (cell.parentElement).rowIndex - 1];
  const column = shown[1][cell.cellIndex - 1];
  if (row !== undefined) return [row, column ?? -1];
  return column === undefined ? null : [column, -1];
}

/** Lights the names of the cell under the pointer, or else of the chosen one, and rings the chosen one. */
function light() {
  const [held, place] = [heldPlace(), view.pointed ?? heldPlace()];
  for (const old of lit) old.classList.remove("lit");
  const top = place && grid.rows[0].cells[shown[1].indexOf(place[1]) + 1];
  lit = place ? [cellAt([place[0], -1]), place[1] >= 0 && top].filter((it) => it instanceof Element) : [];
  for (const next of lit) next.classList.add("lit");

  const chosen = held ? cellAt(held) : undefined;
  tabStop?.removeAttribute("aria-selected");
  chosen?.setAttribute("aria-selected", "true");
  const next = chosen ?? (tabStop?.isConnected ? tabStop : grid.rows[1]?.cells[1]);
  if (next === tabStop) return;
  const [old, hadFocus] = [tabStop, tabStop === document.activeElement];
  tabStop = next;
  next?.setAttribute("tabindex", "0");
  if (hadFocus) next?.focus({ preventScroll: true });
  old?.removeAttribute("tabindex");
}

/** Brings a cell out from under the headings, which stay where they are. @param {Element} cell */
function reveal(cell) {
  const corner = grid.rows[0].cells[0];
  byId("scroller").style.scrollPadding = `${corner.offsetHeight}px 0 0 ${corner.offsetWidth}px`;
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {Place | null} place */
export function choose(place) {
  hold(place);
  view.pointed = null;
  light();
  drawInspector();
}

export function revealHeld() {
  if (heldPlace() && tabStop) reveal(tabStop);
}

export function drawGrid() {
  const { board } = view;
  shown = filtered(board, inputById("filter").value, inputById("narrow").checked);
  const [rows, columns] = shown;
  const now = JSON.stringify([shown, board.heads.map((head) => [head.name, head.kind, head.isSensor, head.isDefault])]);
  const hadFocus = grid.contains(document.activeElement);
  if (now === shape) {
    rows.forEach((row, down) => {
      const cells = [...grid.rows[down + 1].cells];
      for (const [across, column] of columns.entries()) paint(cells[across + 1], [row, column], board);
    });
  } else {
    shape = now;
    view.pointed = null;
    fill(grid, ...tableParts(board, rows, columns));
  }
  byId("scroller").hidden = rows.length === 0;
  byId("no-match").hidden = rows.length > 0 || !view.matrix;
  const held = heldPlace();
  // Keep the selection while the file is broken, because the file may soon be fixed.
  if (view.matrix && (!held || !cellAt(held))) hold(null);
  light();
  if (hadFocus) tabStop?.focus({ preventScroll: true });
  drawInspector();
}

// This does not use `pointerover`, because scrolling with the keys moves cells under a pointer that has not
// moved.
grid.addEventListener("pointermove", (event) => {
  const place = placeOf(event.target);
  if (!place || String(place) === String(view.pointed)) return;
  view.pointed = place;
  light();
  if (!heldPlace()) drawInspector();
  else if (place[1] >= 0) cellAt(place)?.setAttribute("title", visible(headline(place)));
});

grid.addEventListener("pointerleave", () => {
  if (!heldPlace()) return;
  view.pointed = null;
  light();
});

grid.addEventListener("click", (event) => {
  const place = placeOf(event.target);
  if (!place) return;
  choose(place);
  tabStop?.focus({ preventScroll: true });
  if (place[1] >= 0) hooks.act(place, " ");
});

grid.addEventListener("focusin", (event) => {
  // Do not scroll while the mouse button is down, or the click would land on another cell.
  if (!(event.target instanceof Element) || !event.target.matches(":focus-visible")) return;
  // If the focus was only restored after the table was built again, do not change the selection.
  if (!heldPlace() && event.relatedTarget) choose(placeOf(event.target));
  reveal(event.target);
});

grid.addEventListener("keydown", (event) => {
  const [place, step] = [placeOf(event.target), STEPS[event.key]];
  if (!place || event.altKey || event.metaKey || event.ctrlKey) return;
  if (step) {
    const [row, column] = [shown[0], [-1, ...shown[1]]].map((line, axis) => {
      const next = line.indexOf(place[axis]) + step[axis];
      return line[Math.max(0, Math.min(line.length - 1, next))];
    });
    choose([row, column]);
    revealHeld();
  } else if (event.key === "Escape") {
    choose(null);
  } else if (event.repeat || !hooks.act(place, event.key)) {
    return;
  }
  event.preventDefault();
});
