const grid = /** @type {HTMLTableElement} */ (byId("grid"));
const filterBox = /** @type {HTMLInputElement} */ (byId("filter"));
const narrowBox = /** @type {HTMLInputElement} */ (byId("narrow"));
const rows = [...grid.rows].map((row) => [...row.cells]);
const names = rows[0].map((head) => head.textContent ?? "");

/** @type {HTMLTableCellElement[]} */
let lit = [];
/** The one cell that Tab reaches. */
let tabStop = rows[1][1];

/** @param {string} id @returns {HTMLElement} */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {EventTarget | null} target @returns {[number, number] | null} row and column */
function positionOf(target) {
  if (!(target instanceof HTMLTableCellElement) || !target.dataset.why) return null;
  return [/** @type {HTMLTableRowElement} */ (target.parentElement).rowIndex, target.cellIndex];
}

/** Lights the cell's row and column, and says what decided it. @param {Event} event */
function describe(event) {
  const position = positionOf(event.target);
  if (!position) return;
  const [row, column] = position;
  const cell = rows[row][column];
  for (const old of lit) old.classList.remove("lit", "current");
  lit = [...rows[row], ...rows.map((cells) => cells[column])];
  for (const next of lit) next.classList.add("lit");
  cell.classList.add("current");

  const verdict = document.createElement("strong");
  const otherwise = cell.classList.contains("overlap") ? "overlap" : "do not collide";
  const answer = cell.classList.contains("hit") ? "collide" : otherwise;
  verdict.textContent = `${names[row]} and ${names[column]} ${answer}`;
  const reason = [...byId(`why-${cell.dataset.why}`).children].map((line) => line.cloneNode(true));
  byId("detail").replaceChildren(verdict, ...reason);
}

/** @param {HTMLTableCellElement} cell */
function moveTabStop(cell) {
  tabStop.removeAttribute("tabindex");
  tabStop = cell;
  cell.tabIndex = 0;
}

/** @param {HTMLTableCellElement} cell */
function focus(cell) {
  const old = tabStop;
  // The old cell must stay focusable until the new one has the focus.
  cell.tabIndex = 0;
  cell.focus({ preventScroll: true });
  if (old !== cell) moveTabStop(cell);
  // Keeps the cell out from under the sticky headers.
  const corner = rows[0][0];
  byId("scroller").style.scrollPadding = `${corner.offsetHeight}px 0 0 ${corner.offsetWidth}px`;
  cell.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @returns {[number[], number[]]} the rows and the columns that the filter leaves */
function shown() {
  const all = [...names.keys()].slice(1);
  return [all.filter((row) => !grid.rows[row].hidden), all.filter((column) => !rows[0][column].hidden)];
}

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

/** @param {KeyboardEvent} event */
function walk(event) {
  const position = positionOf(event.target);
  const step = STEPS[event.key];
  if (!position || !step || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [row, column] = shown().map((line, axis) => {
    const next = line.indexOf(position[axis]) + step[axis];
    return line[Math.max(0, Math.min(line.length - 1, next))];
  });
  focus(rows[row][column]);
}

/** @param {string} text @returns {string} */
function folded(text) {
  return text.trim().normalize().toLowerCase().replace(/[ -]/g, "_");
}

function applyFilter() {
  const wanted = filterBox.value.split(",").map(folded).filter(Boolean);
  for (let at = 1; at < names.length; at++) {
    const hide = wanted.length > 0 && !wanted.some((text) => folded(names[at]).includes(text));
    grid.rows[at].hidden = hide;
    const hideColumn = hide && narrowBox.checked;
    if (rows[0][at].hidden !== hideColumn) for (const cells of rows) cells[at].hidden = hideColumn;
  }
  const [[row], [column]] = shown();
  byId("no-match").hidden = row !== undefined;
  if (row !== undefined) moveTabStop(rows[row][column]);
}

// Not `pointerover`: scrolling by key slides cells under a resting pointer.
grid.addEventListener("pointermove", (event) => {
  if (event.target instanceof Element && !event.target.classList.contains("current")) describe(event);
});
grid.addEventListener("focusin", describe);
grid.addEventListener("keydown", walk);
grid.addEventListener("click", (event) => {
  const position = positionOf(event.target);
  if (position) focus(rows[position[0]][position[1]]);
});
filterBox.addEventListener("input", applyFilter);
narrowBox.addEventListener("input", applyFilter);
applyFilter();
