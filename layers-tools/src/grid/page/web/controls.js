// The editor's buttons and fields for the chosen cell or name.

import { change, setPair } from "./changes.js";
import { capitalised, inputById, make, prose } from "./dom.js";
import { answerAt, MARKS, pendingAt, view } from "./view.js";

/** @type {Verdict[]} */
const VERDICTS = ["collide", "overlap", "ignore"];

/** @param {string} id @param {string} label @param {(() => void) | false} onclick @returns {HTMLButtonElement} */
export function button(id, label, onclick) {
  // Not `disabled`, which would drop the focus.
  return make(
    "button",
    { id, type: "button", onclick: onclick || null, ariaDisabled: String(!onclick) },
    ...prose(label),
  );
}

/** @param {Place} place @returns {Node[]} */
function pairControls(place) {
  const { verdict, lock, meetsAs } = answerAt(place);
  const isState = place.some((at) => view.board.heads[at].stateOf !== null);
  const buttons = VERDICTS.filter((it) => it === "ignore" || (meetsAs ?? it) === it).map((it) => {
    const label = isState && it === "ignore" ? "Drop" : capitalised(it);
    const made = button(`set-${it}`, `${MARKS[it]} ${label}`, () => setPair(place, it));
    return Object.assign(made, { ariaLabel: label, ariaPressed: String(it === (pendingAt(place) ?? verdict)) });
  });
  const row = make("div", { className: "row", role: "group", ariaLabel: "What the pair does" }, ...buttons);
  if (lock === null) return [row];
  // A group says whether its members meet, but not how.
  const canStillChange = !isState && verdict !== "ignore";
  return [make("p", { className: "lock" }, ...prose(`This cell is locked. ${lock}`)), ...(canStillChange ? [row] : [])];
}

/** @param {HTMLInputElement | HTMLTextAreaElement} box @param {string} label @param {string} verb @param {(text: string) => void} save @returns {Node} */
function field(box, label, verb, save) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    save(inputById(box.id).value);
  };
  return make(
    "form",
    { onsubmit },
    make("label", { htmlFor: box.id }, label),
    box,
    make("button", { id: `${box.id}-save` }, verb),
  );
}

/** @param {string} id @param {string} label @param {boolean} checked @param {(on: boolean) => void} save @returns {Node} */
function tickBox(id, label, checked, save) {
  const box = make("input", { id, type: "checkbox", checked, onchange: () => save(box.checked) });
  return make("label", {}, box, label);
}

/** @param {Head} head @returns {Node[]} */
function layerControls({ name: own, declared: name, isSensor, sets }) {
  const { layers, sets: allSets } = /** @type {Matrix} */ (view.matrix);
  const boxes = allSets.map((set, at) =>
    tickBox(`member-${at}`, `@${set}`, sets.includes(set), (on) => change({ do: "member", name: own, set, on })),
  );
  /** @param {number} step @returns {(() => void) | false} */
  const move = (step) => {
    const position = layers.indexOf(name) + step;
    return position in layers && (() => change({ do: "move", name, position }));
  };
  return [
    tickBox("sensor", "Sensor: reported, but never solid", isSensor, (on) => change({ do: "sensor", name, on })),
    make("div", { className: "row", role: "group", ariaLabel: "Sets", hidden: boxes.length === 0 }, ...boxes),
    make(
      "div",
      { className: "row" },
      button("move-up", "Move up", move(-1)),
      button("move-down", "Move down", move(1)),
    ),
  ];
}

/** @param {Head} head @returns {Node[]} */
function rowControls(head) {
  const { name: own, declared: name, doc, stateOf } = head;
  const nameBox = make("input", { id: "name", name, type: "text", defaultValue: name, autocomplete: "off" });
  const docBox = make("textarea", { id: "doc", name, rows: 2 });
  docBox.defaultValue = doc ?? "";
  const fields = [
    field(nameBox, "Name", "Rename", (to) =>
      change({ do: "rename", name, to }, (isSaved) => {
        if (isSaved && view.held[0] === own) view.held = [own.slice(0, -name.length) + to.trim().normalize()];
      }),
    ),
    field(docBox, "About", "Save", (text) => change({ do: "describe", name, doc: text })),
  ];
  const shared = make("p", { className: "quiet" }, ...prose(`These change \`${name}\` for every team.`));
  const rest = stateOf === null ? layerControls(head) : [];
  const remove = button("remove", `Remove \`${name}\``, () => change({ do: "remove", name }));
  return [...(own === name ? [] : [shared]), ...fields, ...rest, remove];
}

/** @param {Place} place @returns {Node[]} */
export function controlsFor(place) {
  return place[1] < 0 ? rowControls(view.board.heads[place[0]]) : pairControls(place);
}
