// The editor's buttons for the chosen cell or name.

import { setPair } from "./changes.js";
import { capitalised, make, prose } from "./dom.js";
import { rowControls } from "./panels.js";
import { server } from "./server.js";
import { answerAt, MARKS, pendingAt, view } from "./view.js";
import { button } from "./widgets.js";

/** @type {Verdict[]} */
const VERDICTS = ["collide", "overlap", "ignore"];

/** @param {Verdict} verdict @param {NameKind[]} kinds @returns {string} */
function verdictLabel(verdict, kinds) {
  if (kinds.includes("query")) return verdict === "ignore" ? "Miss" : "Find";
  return kinds.includes("state") && verdict === "ignore" ? "Drop" : capitalised(verdict);
}

/** @param {Place} place @returns {Node[]} */
function pairControls(place) {
  const { verdict, lock, meetsAs } = answerAt(place);
  const kinds = place.map((at) => view.board.heads[at].kind);
  const buttons = VERDICTS.filter((it) => it === "ignore" || (meetsAs ?? it) === it).map((it) => {
    const label = verdictLabel(it, kinds);
    const made = button(`set-${it}`, `${MARKS[it]} ${label}`, () => setPair(place, it));
    return Object.assign(made, { ariaLabel: label, ariaPressed: String(it === (pendingAt(place) ?? verdict)) });
  });
  const row = make("div", { className: "row", role: "group", ariaLabel: "What the pair does" }, ...buttons);
  if (lock === null) return [row];
  // A group decides whether its members meet, but not whether they block or overlap.
  const canStillChange = kinds.every((kind) => kind === "layer") && verdict !== "ignore";
  return [make("p", { className: "lock" }, ...prose(`This cell is locked. ${lock}`)), ...(canStillChange ? [row] : [])];
}

/** @param {Place} place @returns {Node[]} */
export function controlsFor(place) {
  if (place[1] >= 0) return pairControls(place);
  const setup = server.state?.setup;
  return view.matrix && setup ? [rowControls(view.board.heads[place[0]], view.matrix, setup)] : [];
}
