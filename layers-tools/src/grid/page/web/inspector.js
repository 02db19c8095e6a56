// Says what decided a cell, or what a layer meets.

import { byId, fill, make, prose, refill, source } from "./dom.js";
import { answerAt, heldPlace, hooks, MARKS, SCOPES, teamsAt, VERBS, view } from "./view.js";

const HINT = "Point at a cell to see what decided it, or at a name to see its partners. Or press Tab, then the arrows.";
const WHOSE = { any: "", same: " within a team", others: " across teams" };

/** @param {Place} place @returns {string} */
export function headline(place) {
  const [a, b] = place.map((at) => view.board.heads[at].name);
  return `${a} and ${b} ${VERBS[answerAt(place).verdict ?? "mixed"]}${WHOSE[teamsAt(place)]}`;
}

/** @param {Place} place @returns {import("./dom.js").Child[]} */
function aboutPair(place) {
  const { verdict, sentence, lines } = answerAt(place);
  const mark = make(
    "span",
    { className: `swatch ${verdict ?? "mixed"}`, ariaHidden: "true" },
    MARKS[verdict ?? "mixed"],
  );
  return [make("h2", {}, mark, headline(place)), make("p", {}, ...prose(sentence)), source(lines)];
}

/** @param {Board} board @param {number} row @returns {HTMLElement} */
function partners(board, row) {
  const layers = [...board.heads.keys()].filter((at) => board.heads[at].stateOf === null);
  /** @param {string} title @param {(answer: Answer) => boolean} test @returns {HTMLElement[]} */
  const entry = (title, test) => {
    const names = layers.filter((at) => test(answerAt([row, at], board))).map((at) => board.heads[at].name);
    if (names.length === 0 && title !== "Collides with") return [];
    return [make("dt", {}, title), make("dd", {}, names.join(", ") || "nothing")];
  };
  const isState = board.heads[row].stateOf !== null;
  return make(
    "dl",
    {},
    ...entry("Collides with", (it) => it.verdict === "collide"),
    ...entry("Overlaps", (it) => it.verdict === "overlap"),
    ...entry("Differs by team", (it) => it.verdict === null),
    ...entry("Drops", (it) => isState && it.verdict === "ignore" && it.meetsAs !== "ignore"),
  );
}

/** @param {number} row @returns {import("./dom.js").Child[]} */
function aboutRow(row) {
  const { name, doc, stateOf, isSensor, hasATeam, sets } = view.board.heads[row];
  const facts = [
    stateOf !== null && `A state of \`${stateOf}\`.`,
    isSensor && "A sensor, so it never blocks.",
    stateOf === null && sets.length > 0 && `In ${sets.map((set) => `\`@${set}\``).join(", ")}.`,
  ].filter(Boolean);
  const foldedBoards = view.matrix?.boards.filter((board) => board.teams !== "any") ?? [];
  const lists =
    hasATeam && view.board.teams !== "any"
      ? foldedBoards.flatMap((board) => [make("h3", {}, SCOPES[board.teams]), partners(board, row)])
      : [partners(view.board, row)];
  return [
    make("h2", {}, name),
    doc !== null && make("p", {}, ...prose(doc)),
    facts.length > 0 && make("p", { className: "quiet" }, ...prose(facts.join(" "))),
    ...lists,
  ];
}

export function drawInspector() {
  const held = heldPlace();
  const place = held ?? view.pointed;
  if (place) fill(byId("detail"), ...(place[1] < 0 ? aboutRow(place[0]) : aboutPair(place)));
  else fill(byId("detail"), make("p", { className: "quiet" }, HINT));
  refill(byId("controls"), ...(held ? hooks.controls(held) : []));
  byId("release").hidden = !held;
}
