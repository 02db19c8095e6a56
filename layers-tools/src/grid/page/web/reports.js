// The editor's account of the file: what stands in the way, its problems, and what has changed.

import { change } from "./changes.js";
import { button } from "./controls.js";
import { bullets, byId, capitalised, fill, helpLines, make, numberedLine, prose, refill, source } from "./dom.js";
import { STOPPED } from "./notices.js";

/** @param {State | null} state @param {boolean} isReachable @returns {string} */
function obstacle(state, isReachable) {
  if (!isReachable) return STOPPED;
  if (!state || state.isMissing) return "";
  if (state.unreadable !== null) return `The file cannot be read: ${state.unreadable}.`;
  if (state.isReadOnly) return "The file is read-only, so no change can be saved. Check it out, or make it writable.";
  return state.matrix ? "" : "The file has an error. The grid comes back once it is mended, here or in a text editor.";
}

/** @param {Problem} problem @returns {HTMLElement} */
function problemCard({ position, severity, message, help, lines, fixes }) {
  const buttons = fixes.map((title, fix) =>
    button(`fix-${position}-${fix}`, title, () => change({ do: "fix", problem: position, fix })),
  );
  return make(
    "div",
    { className: `problem ${severity}` },
    make("p", {}, make("strong", {}, `${capitalised(severity)}: `), ...prose(message)),
    source(lines),
    ...helpLines(help),
    buttons.length > 0 && make("div", { className: "row" }, ...buttons),
  );
}

/** @param {NonNullable<State["last"]>} last @returns {import("./dom.js").Child[]} */
function lastChange({ title, remarks, lines, more }) {
  const shown = lines.map(({ isNew, number, text }) =>
    numberedLine(number, isNew ? "new" : "old", make(isNew ? "ins" : "del", {}, `${isNew ? "+" : "−"} ${text}`)),
  );
  return [
    ...[title, ...remarks].map((text) => make("p", {}, ...prose(text))),
    make("div", { className: "source" }, ...shown),
    more > 0 && make("p", { className: "quiet" }, `And ${more} more lines.`),
  ];
}

/** @param {NonNullable<State["sinceOpened"]>} differences @returns {import("./dom.js").Child[]} */
function differences({ summary, sections, numbers }) {
  const title = make("summary", {}, `Numbers that moved (${numbers.length})`);
  return [
    make("p", {}, summary),
    ...sections.flatMap(([title, lines]) => [make("h3", {}, title), bullets(lines)]),
    numbers.length > 0 && make("details", {}, title, bullets(numbers)),
  ];
}

/** @param {string} id @param {string} title @param {import("./dom.js").Child[]} children */
function section(id, title, children) {
  byId(id).hidden = children.length === 0;
  refill(byId(id), make("h2", {}, title), ...children);
}

/** @param {State | null} state @param {boolean} isReachable */
export function drawReports(state, isReachable) {
  const text = obstacle(state, isReachable);
  // An alert is read out each time that it is filled.
  if (byId("obstacle").dataset.text !== text) fill(byId("obstacle"), ...(text === "" ? [] : prose(text)));
  byId("obstacle").dataset.text = text;
  byId("start").hidden = !state?.isMissing;
  if (!state) return;

  const { problems, problemCount, last, sinceOpened } = state;
  const unshown = problemCount - problems.length;
  const rest = unshown > 0 ? [make("p", {}, ...prose(`And ${unshown} more. Run \`layers check\` to see them.`))] : [];
  fill(byId("problem-count"), `${problemCount} problem${problemCount === 1 ? "" : "s"}`);
  byId("problem-count").hidden = problemCount === 0;
  section("problems", `Problems (${problemCount})`, [...problems.map(problemCard), ...rest]);
  section("last", "Last change", last ? lastChange(last) : []);
  const isNews = sinceOpened && (last || sinceOpened.sections.length + sinceOpened.numbers.length > 0);
  section("since", "Since it was opened", isNews ? differences(sinceOpened) : []);
  for (const [id, title] of Object.entries({ undo: state.undo, redo: state.redo })) {
    Object.assign(byId(id), { ariaDisabled: String(title === null), title: title?.replaceAll("`", "") ?? "" });
  }
}
