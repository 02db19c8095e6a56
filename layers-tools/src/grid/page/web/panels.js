// The controls for the selected layer, state or query.

import { aboutField } from "./about.js";
import { addRow, change, changeField, changeSetting } from "./changes.js";
import { make } from "./dom.js";
import { headKey, view } from "./view.js";
import { addForm, button, folder, hint, labelledRow, nameField, numberBox, picker, tickBox } from "./widgets.js";

/** @type {[string, string][]} */
const QUERY_TEAMS = [
  ["", "every team"],
  ["own", "its own team"],
  ["others", "the other teams"],
];

/** @param {string} label @param {Head} head @returns {HTMLElement} */
function allOrNone(label, { kind, name: own, declared }) {
  const name = kind === "layer" ? own : declared;
  return labelledRow(
    label,
    button("row-all", "All", () => change({ do: "row", name, kind, all: true })),
    button("row-none", "None", () => change({ do: "row", name, kind, all: false })),
  );
}

/** @param {string} moves @returns {HTMLElement} */
function controllerForm(moves) {
  return addForm("new-controller", `${moves}_walk`, "Add a character controller", (name) =>
    addRow(name, { kind: "query", moves }),
  );
}

/** @param {string} name @param {string[]} layers @returns {HTMLElement} */
function placePicker(name, layers) {
  const places = ["first", ...layers.filter((other) => other !== name).map((other) => `after ${other}`)];
  return picker(
    "place",
    "Place",
    places.map((words, at) => [String(at), words]),
    String(layers.indexOf(name)),
    (position) => change({ do: "move", name, position: Number(position) }),
  );
}

/** @param {Head} head @param {Matrix} matrix @param {Setup} setup @returns {import("./dom.js").Child[]} */
function layerControls(head, matrix, setup) {
  const { name: own, declared: name, isSensor, isDefault, hasATeam, sets } = head;
  const boxes = matrix.sets.map((set, at) =>
    tickBox(`member-${at}`, `@${set}`, sets.includes(set), (on) => change({ do: "member", name: own, set, on })),
  );
  const pin = setup.pins.find(([layer]) => layer === name)?.[1];
  const bitBox = numberBox("bit", "Bit", pin, [0, 63], (bit) => changeField(name, { key: "bit", value: bit }));
  bitBox.classList.add("technical");
  return [
    tickBox("sensor", "Sensor: reported, but never blocks", isSensor, (on) => change({ do: "sensor", name, on })),
    Object.assign(labelledRow("In sets", ...boxes), { hidden: boxes.length === 0 }),
    allOrNone("Meets", head),
    addForm("copy", `${name}_2`, "Copy", (copy) => change({ do: "copy", name: copy, like: name })),
    hint("A state is this layer with fewer collisions, for example during a dash."),
    addForm("new-state", `${name}_dashing`, "Add a state of this layer", (state) =>
      addRow(state, { kind: "state", layer: name }),
    ),
    folder(
      "more",
      "More",
      placePicker(name, matrix.layers),
      tickBox("per-team", "Each team has its own", hasATeam, (on) => changeField(name, { key: "per_team", value: on })),
      tickBox("default", "Default: shapes with no filter act as this layer", isDefault, (on) =>
        changeSetting({ key: "default_layer", value: on ? name : null }),
      ),
      controllerForm(name),
      !hasATeam && bitBox,
    ),
  ];
}

/** @param {Head} head @returns {import("./dom.js").Child[]} */
function stateControls(head) {
  return [
    hint("In the row of this state, click each layer that the state should pass through."),
    allOrNone("Keeps", head),
    folder("more", "More", controllerForm(head.declared)),
  ];
}

/** @param {Head} head @param {Setup} setup @returns {import("./dom.js").Child[]} */
function queryControls(head, { teams, queryTeams }) {
  const { declared: name, of: mover } = head;
  const team = queryTeams.find(([query]) => query === name)?.[1] ?? "";
  return [
    hint(
      `In the row of this query, click each layer that the query should ${mover === null ? "find" : "pass through"}.`,
    ),
    allOrNone("Finds", head),
    mover === null &&
      teams.length > 0 &&
      picker("query-team", "It looks at", QUERY_TEAMS, team, (to) =>
        changeField(name, { key: "team", value: to || null }),
      ),
  ];
}

/** @param {Head} head @param {Matrix} matrix @param {Setup} setup @returns {HTMLElement} */
export function rowControls(head, matrix, setup) {
  const { kind, name: own, declared: name, doc } = head;
  /** @param {string} to */
  const rename = (to) =>
    change({ do: "rename", name, kind, to }, (isSaved) => {
      if (isSaved && view.held[0] === headKey(head)) view.held = [headKey(head).slice(0, -name.length) + to];
    });
  let rest = queryControls(head, setup);
  if (kind === "layer") rest = layerControls(head, matrix, setup);
  if (kind === "state") rest = stateControls(head);
  return make(
    "div",
    { className: "stack" },
    Object.assign(hint(`These change \`${name}\` for every team.`), { hidden: own === name }),
    nameField("name", name, rename),
    aboutField("doc", kind, name, doc),
    ...rest,
    removeButton("remove", kind, name),
  );
}

/** @param {string} id @param {NameKind} kind @param {string} name @returns {HTMLElement} */
export function removeButton(id, kind, name) {
  const made = button(id, `Remove \`${name}\``, () => change({ do: "remove", name, kind }));
  return Object.assign(made, { className: "remove" });
}
