// Sends a change to the server, and shows the change on the page before the answer arrives.

import { byId, fill, inputById } from "./dom.js";
import { choose, drawGrid, revealHeld } from "./grid.js";
import { tell, tellOutcome } from "./notices.js";
import { send, server } from "./server.js";
import { answerAt, headKey, pairKey, teamsAt, view } from "./view.js";

/**
 * `original` is the description in the file when the typing began. `isAdrift` is true when the box of the
 * draft is no longer on the page.
 * @typedef {{ kind: NameKind, name: string, doc: string, original: string, isAdrift?: boolean }} Draft
 */

/** Descriptions that are typed and not saved, by `headKey`. @type {Map<string, Draft>} */
export const drafts = new Map();

/** How the last change ended, and at which revision. */
let reported = { revision: -1, isSaved: true };

export function drawStatus() {
  let status = reported.isSaved ? "Saved" : "Not saved";
  if (server.state?.revision !== reported.revision) status = "";
  if (drafts.size > 0) status = `About is not saved yet: ${[...drafts.values()].map((it) => it.name).join(", ")}`;
  if (server.waiting > 0) status = "Saving…";
  if (byId("saving").textContent !== status) fill(byId("saving"), status);
}

/** A name is saved when its box is left, so the designer may already be typing in another box. @param {{ kind: NameKind, name: string, to: string }} rename */
function followRename({ kind, name, to }) {
  const draft = drafts.get(headKey({ kind, name }));
  drafts.delete(headKey({ kind, name }));
  if (draft) drafts.set(headKey({ kind, name: to }), { ...draft, name: to });
  view.hasRenamed = true;
}

/** `settle` runs before the page is drawn again. @param {Action} action @param {(isSaved: boolean) => void} settle @returns {Promise<boolean>} whether it was saved */
export async function change(action, settle = () => {}) {
  tell("");
  const sent = send(action);
  drawStatus();
  const outcome = await sent;
  const isSaved = outcome.kind === "saved";
  if (isSaved && action.do === "rename") followRename(action);
  settle(isSaved);
  tellOutcome(outcome);
  reported = { revision: server.state?.revision ?? -1, isSaved };
  server.onChange();
  return isSaved;
}

/** @param {Setting} setting */
export function changeSetting(setting) {
  change({ do: "setting", setting });
}

/** @param {string} name @param {Field} field */
export function changeField(name, field) {
  change({ do: "field", name, field });
}

/** Adds a row, and chooses it. @param {string} name @param {New | { kind: "layer" }} what @returns {Promise<boolean>} */
export async function addRow(name, what) {
  const isSaved = await change(what.kind === "layer" ? { do: "add", name } : { do: "declare", name, new: what });
  if (!isSaved) return false;
  inputById("filter").value = "";
  drawGrid();
  // The designer may have answered a question by choosing a state instead of a layer.
  const isQuery = what.kind === "query";
  const row = view.board.heads.findIndex((head) => head.declared === name && (head.kind === "query") === isQuery);
  choose(row < 0 ? null : [row, -1]);
  revealHeld();
  return true;
}

/** @param {Place} place @param {Verdict} wanted @param {Verdict} shown @returns {Action} */
function pairAction(place, wanted, shown) {
  const [a, b] = place.map((at) => view.board.heads[at]);
  const cell = { row: a.name, column: b.name, teams: teamsAt(place) };
  if (a.kind === "query") return { do: "hit", query: a.declared, layer: b.name, on: wanted !== "ignore", cell };
  if (a.kind === "layer" && b.kind === "layer") {
    return { do: "set", a: a.name, b: b.name, response: wanted, teams: cell.teams, cell };
  }
  // A state is declared once, for every team.
  const [state, layer] = a.kind === "state" ? [a, b] : [b, a];
  return { do: "set", a: state.declared, b: layer.name, response: shown, teams: "any", cell };
}

/** A sensor's pair overlaps whatever is wanted, but is written as wanted, for when it stops being one. @param {Place} place @param {Verdict} wanted */
export function setPair(place, wanted) {
  const verdict = wanted === "ignore" ? wanted : (answerAt(place).meetsAs ?? wanted);
  const [key, mark] = [pairKey(place), { verdict }];
  view.pending.set(key, mark);
  change(pairAction(place, wanted, verdict), () => {
    if (view.pending.get(key) === mark) view.pending.delete(key);
  });
  drawGrid();
}
