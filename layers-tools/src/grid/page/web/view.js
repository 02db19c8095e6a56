// What the page is showing.

export const view = {
  /** @type {Matrix | null} */
  matrix: null,
  /** @type {Board} */
  board: { teams: "any", heads: [], cells: [] },
  /** The `headKey`s of the cell, or of the one name, that was chosen. They outlast an edit, and places may not. @type {string[]} */
  held: [],
  /** @type {Place | null} */
  pointed: null,
  /** Clicks that are not saved yet, by `pairKey`. @type {Map<string, { verdict: Verdict }>} */
  pending: new Map(),
  /** A box also loses the focus when it is removed from the page. The designer has then not finished typing. */
  isDrawing: false,
  /** Whether the next drawing shows a rename that was made on this page. */
  hasRenamed: false,
};

/** What the editor adds to the page. */
export const hooks = {
  /** A cell was clicked, or a key was pressed on it. @type {(place: Place, key: string) => boolean} */
  act: () => false,
  /** @type {(place: Place) => import("./dom.js").Child[]} */
  controls: () => [],
};

export const MARKS = {
  collide: "●",
  overlap: "○",
  ignore: "·",
  mixed: "≠",
  refused: "!",
  stopped: "#",
  untold: "◉",
  unknown: "?",
};
export const VERBS = {
  collide: "collide",
  overlap: "overlap",
  ignore: "ignore each other",
  mixed: "differ by team",
  refused: "do not meet: one side refuses",
  stopped: "are stopped by the engine",
  untold: "collide, but the game is not told",
  unknown: "may meet",
};
export const QUERY_VERBS = {
  collide: "finds",
  overlap: "finds",
  ignore: "misses",
  mixed: "finds some teams of",
  refused: "is refused by",
  stopped: "skips",
  untold: "finds",
  unknown: "may find",
};
export const SCOPES = { any: "Each team", same: "Same team", others: "Other teams" };

/** @param {Place} place @param {Board} board @returns {Answer} */
export function answerAt([row, column], board = view.board) {
  return /** @type {Matrix} */ (view.matrix).answers[board.cells[row][column]];
}

/** Which copies a cell stands for. @param {Place} place @returns {Teams} */
export function teamsAt(place) {
  return place.every((at) => view.board.heads[at].hasATeam) ? view.board.teams : "any";
}

/** A query may have a layer's name. @param {{ kind: NameKind, name: string }} head @returns {string} */
export function headKey({ kind, name }) {
  return `${kind} ${name}`;
}

/** @param {Place} place @returns {string} */
export function pairKey(place) {
  return [teamsAt(place), ...place.map((at) => headKey(view.board.heads[at])).sort()].join("\n");
}

/** @param {Place} place @returns {Verdict | undefined} */
export function pendingAt(place) {
  return view.pending.size > 0 ? view.pending.get(pairKey(place))?.verdict : undefined;
}

/** @returns {Place | null} */
export function heldPlace() {
  const found = view.held.map((key) => view.board.heads.findIndex((head) => headKey(head) === key));
  return found.length === 0 || found.includes(-1) ? null : [found[0], found[1] ?? -1];
}

/** @param {Place | null} place */
export function hold(place) {
  view.held = place?.filter((at) => at >= 0).map((at) => headKey(view.board.heads[at])) ?? [];
}

/** @param {string} text @returns {string} */
function folded(text) {
  return text.trim().normalize().toLowerCase().replace(/[ -]/g, "_");
}

/** The rows and the columns that a filter leaves. @param {Board} board @param {string} filter @param {boolean} narrow @returns {[number[], number[]]} */
export function filtered(board, filter, narrow) {
  const wanted = filter.split(",").map(folded).filter(Boolean);
  const all = [...board.heads.keys()];
  const rows = all.filter(
    (at) => wanted.length === 0 || wanted.some((it) => folded(board.heads[at].name).includes(it)),
  );
  const [some, every] = [rows, all].map((line) => line.filter((at) => board.heads[at].kind !== "query"));
  return [rows, narrow && some.length > 0 ? some : every];
}
