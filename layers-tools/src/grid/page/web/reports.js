// The side panel of the editor: why the file cannot be edited, its problems, and what has changed.

import { change } from "./changes.js";
import { bullets, byId, capitalised, fill, helpLines, make, numberedLine, prose, source } from "./dom.js";
import { HANGING, STOPPED } from "./notices.js";
import { refill } from "./refill.js";
import { server } from "./server.js";
import { button, hint } from "./widgets.js";

/** @param {State | null} state @returns {string} */
function obstacle(state) {
  if (!server.isReachable) return STOPPED;
  if (server.overdue > 0) return HANGING;
  if (!state || state.isMissing) return "";
  if (state.unreadable !== null) return `The file cannot be read: ${state.unreadable}.`;
  if (state.isReadOnly)
    return "The file is read-only, so no change can be saved. Check the file out from version control, or make the file writable.";
  return state.matrix
    ? ""
    : "The file has an error. The grid comes back when the error is fixed, here or in a text editor.";
}

/** @param {Problem} problem @param {number} position @returns {HTMLElement} */
function problemCard({ severity, message, help, typedHelp, lines, choices }, position) {
  const buttons = choices.map(({ title, action }, at) => button(`fix-${position}-${at}`, title, () => change(action)));
  return make(
    "div",
    { className: `problem ${severity}` },
    make("p", {}, make("strong", {}, `${capitalised(severity)}: `), ...prose(message)),
    hint(help),
    source(lines),
    make("div", { className: "technical" }, ...helpLines(typedHelp)),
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
    make("div", { className: "source technical" }, ...shown),
    more > 0 && make("p", { className: "quiet technical" }, `And ${more} more lines.`),
  ];
}

/** @param {NonNullable<State["sinceOpened"]>} differences @returns {import("./dom.js").Child[]} */
function differences({ summary, sections, numbers }) {
  return [
    summary !== "" && make("p", {}, summary),
    ...sections.flatMap(([title, lines]) => [make("h3", {}, title), bullets(lines)]),
    numbers.length > 0 && make("div", { className: "technical" }, make("h3", {}, "Numbers"), bullets(numbers)),
  ];
}

/** @param {string} id @param {string} title @param {import("./dom.js").Child[]} children */
function section(id, title, children) {
  byId(id).hidden = children.length === 0;
  refill(byId(id), make("h2", {}, title), ...children);
}

/** @param {State | null} state */
export function drawReports(state) {
  const text = obstacle(state);
  // A screen reader reads an alert each time that the alert is filled.
  if (byId("obstacle").dataset.text !== text) fill(byId("obstacle"), ...(text === "" ? [] : prose(text)));
  byId("obstacle").dataset.text = text;
  byId("start").hidden = !state?.isMissing;
  byId("restore").hidden = !state?.canRestore;
  document.body.style.setProperty(
    "--banner",
    text === "" || !state?.matrix ? "0px" : `${byId("obstacle").offsetHeight + 8}px`,
  );
  if (!state) return;

  const { problems, problemCount, last, sinceOpened } = state;
  const unshown = problemCount - problems.length;
  const rest =
    unshown > 0
      ? [make("p", {}, ...prose(`And ${unshown} more. You will see them when the problems above are fixed.`))]
      : [];
  fill(byId("problem-count"), `${problemCount} problem${problemCount === 1 ? "" : "s"}`);
  byId("problem-count").hidden = problemCount === 0;
  section("problems", `Problems (${problemCount})`, [...problems.map(problemCard), ...rest]);
  section("last", "Last change", last ? lastChange(last) : []);
  const isNews = sinceOpened && (last || sinceOpened.sections.length + sinceOpened.numbers.length > 0);
  section("since", "Since you opened the file", isNews ? differences(sinceOpened) : []);
  for (const [id, title] of Object.entries({ undo: state.undo, redo: state.redo })) {
    Object.assign(byId(id), { ariaDisabled: String(title === null), title: title?.replaceAll("`", "") ?? "" });
  }
}
