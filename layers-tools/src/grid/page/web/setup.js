// The Setup panel: the sets, groups, teams and settings of the file.

import { aboutField } from "./about.js";
import { change, changeField, changeSetting } from "./changes.js";
import { byId, inputById, make } from "./dom.js";
import { removeButton } from "./panels.js";
import { refill } from "./refill.js";
import {
  addForm,
  dropDown,
  folder,
  form,
  hint,
  labelledRow,
  nameField,
  numberBox,
  picker,
  tickBox,
} from "./widgets.js";

/** @type {[Verdict, string][]} */
const SET_RULES = [
  ["collide", "collide with"],
  ["overlap", "overlap"],
  ["ignore", "ignore"],
];
/** @type {[string, string][]} */
const GROUP_RULES = [
  ["never", "never collide"],
  ["always", "always collide"],
];
/** @type {[string, string][]} */
const LINT_LEVELS = [
  ["", "as usual"],
  ["allow", "hide"],
  ["warn", "warn"],
  ["deny", "stop the build"],
];
const LARGEST_GROUP = 2 ** 31 - 1;

/** @param {EngineChoice[]} engines @returns {[string, string][]} */
export function engineOptions(engines) {
  return engines.map(({ name, title }) => [name, title]);
}

/** @param {string[]} names @returns {[string, string][]} */
function asOptions(names) {
  return names.map((name) => [name, name]);
}

/** @param {string} title @param {...import("./dom.js").Child} children @returns {HTMLElement} */
function card(title, ...children) {
  return make("section", { className: "stack" }, make("h2", {}, title), ...children);
}

/** @param {string} id @param {NameKind} kind @param {string} name @returns {HTMLElement} */
function renameField(id, kind, name) {
  return nameField(`${id}-name`, name, (to) => change({ do: "rename", name, kind, to }));
}

/** @param {Setup["sets"][number]} set @param {number} position @param {Head[]} layers @param {string[]} allSets @returns {HTMLElement} */
function setFolder({ name: set, entries, rules }, position, layers, allSets) {
  const id = `set-${position}`;
  const inner = allSets.filter((other) => other !== set).map((other) => `@${other}`);
  const boxes = [...layers.map((layer) => layer.name), ...inner].map((name, at) =>
    tickBox(`${id}-member-${at}`, name, layers[at]?.sets.includes(set) ?? entries.includes(name), (on) =>
      change({ do: "member", name, set, on }),
    ),
  );
  const partners = asOptions([...layers.map((layer) => layer.name), ...allSets.map((other) => `@${other}`)]);
  const [response, partner] = [`${id}-response`, `${id}-partner`];
  const chosenResponse = () => /** @type {Verdict} */ (inputById(response).value);
  const rule = form(
    "row",
    () => change({ do: "rule", a: `@${set}`, b: inputById(partner).value, response: chosenResponse() }),
    "All of them",
    Object.assign(dropDown(response, SET_RULES), { ariaLabel: "What they do" }),
    Object.assign(dropDown(partner, [...partners, ["*", "everything"]]), { ariaLabel: "With what" }),
    make("button", { id: `${id}-rule` }, "Apply"),
  );
  return folder(
    id,
    `\`@${set}\`: ${entries.join(", ") || "empty"}`,
    renameField(id, "set", set),
    labelledRow("Members", ...boxes),
    hint(rules.length > 0 ? `Its members ${rules.join("; ")}.` : "It has no rule yet."),
    rule,
    removeButton(`${id}-remove`, "set", set),
  );
}

/** @param {Setup} setup @param {Head[]} layers @returns {HTMLElement} */
function setsCard({ sets }, layers) {
  const names = sets.map((set) => set.name);
  return card(
    "Sets",
    hint("A set is a name for several layers. A layer that you add to the set later gets the rules of the set."),
    make("div", { className: "stack" }, ...sets.map((set, at) => setFolder(set, at, layers, names))),
    addForm("new-set", "monsters", "Add a set", (name) => change({ do: "declare", name, new: { kind: "set" } })),
  );
}

/** @param {Group} group @param {number} position @param {string[]} layers @returns {HTMLElement} */
function groupFolder({ name, doc, isAlways, members, instances, index }, position, layers) {
  const id = `group-${position}`;
  const boxes = layers.map((layer, at) =>
    tickBox(`${id}-member-${at}`, layer, members.includes(layer), (on) =>
      change({ do: "join", name: layer, group: name, on }),
    ),
  );
  const indexBox = numberBox(`${id}-index`, "Index", index, [-LARGEST_GROUP, LARGEST_GROUP], (to) =>
    changeField(name, { key: "index", value: to }),
  );
  indexBox.classList.add("technical");
  const instancesBox = numberBox(`${id}-instances`, "How many at once", instances, [1, LARGEST_GROUP], (to) =>
    changeField(name, { key: "instances", value: to }),
  );
  return folder(
    id,
    `\`${name}\`: ${[...new Set(members)].join(", ") || "for the parts of one object"}`,
    renameField(id, "group", name),
    aboutField(`${id}-doc`, "group", name, doc),
    picker(`${id}-rule`, "Its members", GROUP_RULES, isAlways ? "always" : "never", (rule) =>
      changeField(name, { key: "always", value: rule === "always" }),
    ),
    labelledRow("Members", ...boxes),
    Object.assign(instancesBox, { hidden: members.length > 0 }),
    indexBox,
    removeButton(`${id}-remove`, "group", name),
  );
}

/** @param {Setup} setup @param {string[]} layers @returns {HTMLElement} */
function groupsCard({ groups, hasGroups }, layers) {
  /** @type {[string, string][]} */
  const firsts = layers.map((layer) => [layer, `with ${layer} in it`]);
  firsts.unshift(["", hasGroups ? "for the parts of one object" : "choose its first layer"]);
  return card(
    "Groups",
    hint(
      "A group overrides every rule. A group with no members is for the parts of one object, such as the limbs of a ragdoll. A group with members applies to all shapes of those layers.",
    ),
    make("div", { className: "stack" }, ...groups.map((group, at) => groupFolder(group, at, layers))),
    addForm(
      "new-group",
      "ragdoll",
      "Add a group",
      (name) =>
        change({ do: "declare", name, new: { kind: "group", member: inputById("first-member").value || null } }),
      Object.assign(dropDown("first-member", firsts), { ariaLabel: "Who is in the new group", required: !hasGroups }),
    ),
  );
}

/** @param {Setup} setup @returns {HTMLElement} */
function teamsCard({ teams }) {
  const folders = teams.map((team, at) =>
    folder(
      `team-${at}`,
      `\`${team}\``,
      renameField(`team-${at}`, "team", team),
      removeButton(`team-${at}-remove`, "team", team),
    ),
  );
  return card(
    "Teams",
    hint(
      "With teams you can turn friendly fire off. Click the name of a layer, and tick “Each team has its own” under More.",
    ),
    make("div", { className: "stack" }, ...folders),
    addForm("new-team", "green", "Add a team", (name) => change({ do: "declare", name, new: { kind: "team" } })),
  );
}

/** @param {Setup} setup @param {Head[]} layers @param {EngineChoice[]} engines @returns {HTMLElement} */
function gameCard({ engine, defaultLayer, maxBits, pack, events, lints }, layers, engines) {
  const defaults = asOptions(layers.filter((layer) => !layer.hasATeam).map((layer) => layer.name));
  defaults.push(["", "there are no such shapes"]);
  if (defaultLayer === null) defaults.unshift(["*", "not chosen yet"]);
  const levels = lints.map(({ code, about, level }) =>
    picker(`lint-${code}`, about, LINT_LEVELS, level ?? "", (to) =>
      changeSetting({ key: "lint", value: [code, to || null] }),
    ),
  );
  const maxBitsBox = numberBox("max-bits", "Bits that layers may use", maxBits, [1, 64], (to) =>
    changeSetting({ key: "max_bits", value: to }),
  );
  maxBitsBox.classList.add("technical");
  return card(
    "The game",
    picker("engine", "Engine", engineOptions(engines), engine, (to) => changeSetting({ key: "engine", value: to })),
    picker("default-layer", "Shapes with no filter act as", defaults, defaultLayer ?? "*", (to) =>
      changeSetting({ key: "default_layer", value: to || null }),
    ),
    maxBitsBox,
    tickBox("pack", "Packing: fit more layers than the engine has room for", pack, (on) =>
      changeSetting({ key: "pack", value: on }),
    ),
    events !== null &&
      tickBox("events", "Tell the game about every pair that meets", events, (on) =>
        changeSetting({ key: "events", value: on }),
      ),
    folder("lints", "Warnings", ...levels),
  );
}

/** Only while it is open, so that a click in the grid does not pay for it. @param {State | null} state */
export function drawSetup(state) {
  if (!state?.matrix || !state.setup || !byId("setup").hasAttribute("open")) return;
  const { matrix, setup, engines } = state;
  const layers = matrix.boards[0].heads.filter((head) => head.kind === "layer");
  refill(
    byId("cards"),
    gameCard(setup, layers, engines),
    setsCard(setup, layers),
    groupsCard(setup, matrix.layers),
    teamsCard(setup),
  );
}
