// Says what decided a cell, or what a layer meets.

import { byId, fill, make, prose, source } from "./dom.js";
import { refill } from "./refill.js";
import { answerAt, heldPlace, hooks, MARKS, QUERY_VERBS, SCOPES, teamsAt, VERBS, view } from "./view.js";

const HINT =
  "Point at a cell to see which rule decides the pair. Point at a name to see what that layer meets. Or press Tab, and then the arrow keys.";
const WHOSE = { any: "", same: " within a team", others: " across teams" };

/** @param {Place} place @returns {string} */
export function headline(place) {
  const [a, b] = place.map((at) => view.board.heads[at]);
  const verdict = answerAt(place).flag ?? answerAt(place).verdict ?? "mixed";
  const what = a.kind === "query" ? `${QUERY_VERBS[verdict]} ${b.name}` : `and ${b.name} ${VERBS[verdict]}`;
  return `${a.name} ${what}${WHOSE[teamsAt(place)]}`;
}

/** @param {Place} place @returns {import("./dom.js").Child[]} */
function aboutPair(place) {
  const { verdict, flag, sentence, lines } = answerAt(place);
  const shown = flag ?? verdict ?? "mixed";
  const mark = make("span", { className: `swatch ${shown}`, ariaHidden: "true" }, MARKS[shown]);
  return [make("h2", {}, mark, headline(place)), make("p", {}, ...prose(sentence)), source(lines)];
}

/** @param {Board} board @param {number} row @returns {HTMLElement} */
function partners(board, row) {
  const layers = [...board.heads.keys()].filter((at) => board.heads[at].kind === "layer");
  const { kind } = board.heads[row];
  const first = kind === "query" ? "Finds" : "Collides with";
  /** @param {string} title @param {(answer: Answer) => boolean} test @returns {HTMLElement[]} */
  const entry = (title, test) => {
    const names = layers.filter((at) => test(answerAt([row, at], board))).map((at) => board.heads[at].name);
    if (names.length === 0 && title !== first) return [];
    return [make("dt", {}, title), make("dd", {}, names.join(", ") || "nothing")];
  };
  return make(
    "dl",
    {},
    ...entry(first, (it) => it.verdict === "collide"),
    ...entry("Overlaps", (it) => it.verdict === "overlap"),
    ...entry("May meet", (it) => it.flag === "unknown"),
    ...entry("Refused by one side", (it) => it.flag === "refused"),
    ...entry("Stopped by the engine", (it) => it.flag === "stopped"),
    ...entry("Differs by team", (it) => it.verdict === null),
    ...entry("Ignores", (it) => kind === "state" && it.verdict === "ignore" && it.meetsAs !== "ignore"),
  );
}

/** @param {number} row @param {boolean} showsDoc @returns {import("./dom.js").Child[]} */
function aboutRow(row, showsDoc) {
  const { kind, name, doc, of, isSensor, isMixed, isDefault, hasATeam, sets } = view.board.heads[row];
  const facts = [
    kind === "state" && `A state of \`${of}\`: that layer with some partners dropped. Game code turns the state on.`,
    kind === "query" &&
      (of === null
        ? "A query: a ray or another search that game code makes."
        : `A query for a character controller that moves \`${of}\`.`),
    isDefault && "The default layer: a shape with no filter acts as this layer.",
    isSensor && "A sensor, so it never blocks.",
    isMixed && "Mixed: game code makes some of its shapes sensors. The grid shows the solid shapes.",
    kind === "layer" && sets.length > 0 && `In ${sets.map((set) => `\`@${set}\``).join(", ")}.`,
  ].filter(Boolean);
  const foldedBoards = view.matrix?.boards.filter((board) => board.teams !== "any") ?? [];
  const lists =
    hasATeam && view.board.teams !== "any"
      ? foldedBoards.flatMap((board) => [make("h3", {}, SCOPES[board.teams]), partners(board, row)])
      : [partners(view.board, row)];
  return [
    make("h2", {}, name),
    showsDoc && doc !== null && make("p", {}, ...prose(doc)),
    facts.length > 0 && make("p", { className: "quiet" }, ...prose(facts.join(" "))),
    ...lists,
  ];
}

export function drawInspector() {
  const held = heldPlace();
  const place = held ?? view.pointed;
  // The controls have a box for the description.
  const controls = held ? hooks.controls(held) : [];
  if (place) fill(byId("detail"), ...(place[1] < 0 ? aboutRow(place[0], controls.length === 0) : aboutPair(place)));
  else fill(byId("detail"), make("p", { className: "quiet" }, HINT));
  refill(byId("controls"), ...controls);
  byId("release").hidden = !held;
}
