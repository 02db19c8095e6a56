// Sends a change, and shows it at once.

import { byId, fill } from "./dom.js";
import { drawGrid } from "./grid.js";
import { tell, tellOutcome } from "./notices.js";
import { send, server } from "./server.js";
import { pairKey, teamsAt, view } from "./view.js";

/** The revision that "Saved" or "Not saved" was said of. */
let reported = 0;

export function dropOldStatus() {
  if (server.waiting === 0 && server.state?.revision !== reported) fill(byId("saving"));
}

/** `settle` runs before the page is drawn again. @param {Action} action @param {(isSaved: boolean) => void} settle */
export async function change(action, settle = () => {}) {
  tell("");
  fill(byId("saving"), "Saving…");
  const outcome = await send(action);
  settle(outcome.kind === "saved");
  tellOutcome(outcome);
  reported = server.state?.revision ?? 0;
  if (server.waiting === 0) fill(byId("saving"), outcome.kind === "saved" ? "Saved" : "Not saved");
  server.onChange();
}

/** @param {Place} place @param {Verdict} verdict */
export function setPair(place, verdict) {
  const [a, b] = place.map((at) => view.board.heads[at]);
  // A state drops a layer for every team.
  const teams = a.stateOf === null && b.stateOf === null ? teamsAt(place) : "any";
  const [key, mark] = [pairKey(place), { verdict }];
  view.pending.set(key, mark);
  change({ do: "set", a: a.name, b: b.name, response: verdict, teams }, () => {
    if (view.pending.get(key) === mark) view.pending.delete(key);
  });
  drawGrid();
}
