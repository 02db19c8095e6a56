// The text box for a description. The text is saved when the focus leaves the box, and is kept as a draft
// until then.

import { change, drafts, drawStatus } from "./changes.js";
import { byId, inputById, make } from "./dom.js";
import { askAbout, tell } from "./notices.js";
import { refill } from "./refill.js";
import { server } from "./server.js";
import { headKey, view } from "./view.js";
import { button, dropDown, form, hint } from "./widgets.js";

/** @typedef {import("./changes.js").Draft} TypedText */

/** The keys of the drafts that have been sent and not yet answered. @type {Set<string>} */
const sentKeys = new Set();

/** The description of each thing of that kind that the file has now. @param {NameKind} kind @returns {Map<string, string>} */
function descriptionsOf(kind) {
  const { matrix, setup } = server.state ?? {};
  if (kind === "group") return new Map(setup?.groups.map(({ name, doc }) => [name, doc ?? ""]));
  const heads = matrix?.boards[0].heads.filter((head) => head.kind === kind);
  return new Map(heads?.map(({ declared, doc }) => [declared, doc ?? ""]));
}

/** @param {TypedText} draft @param {string} theirs @returns {Promise<Action | undefined>} */
function askWhoseText({ kind, name, doc }, theirs) {
  const paragraphs = [`The file now says this about \`${name}\`: ${theirs || "nothing"}`, `You typed: ${doc}`];
  /** @type {Choice[]} */
  const choices = [{ title: "Keep the text of the file", action: { do: "describe", kind, name, doc: theirs } }];
  const question = { title: "Two descriptions", paragraphs, pairs: [], details: [], choices, isPacked: false };
  return askAbout({ ...question, topics: [], goAhead: "Replace it with my text" }, { do: "describe", kind, name, doc });
}

/** @param {string} key @param {string} [target] another name to save it under */
async function saveDraft(key, target) {
  const draft = drafts.get(key);
  if (!draft || sentKeys.has(key)) return;
  const { kind, doc } = draft;
  const name = target ?? draft.name;
  const theirs = descriptionsOf(kind).get(name);
  if (theirs === undefined) return;
  sentKeys.add(key);
  const isContested = theirs !== (target === undefined ? draft.original : "") && theirs !== doc;
  /** @type {Action | undefined} */
  const action = isContested ? await askWhoseText({ ...draft, name }, theirs) : { do: "describe", kind, name, doc };
  if (!action) {
    sentKeys.delete(key);
    draft.isAdrift = true;
    server.onChange();
    return;
  }
  change(action, (isSaved) => {
    sentKeys.delete(key);
    const latest = drafts.get(key);
    if (isSaved && latest?.doc === doc) drafts.delete(key);
    else if (isSaved && latest) latest.original = descriptionsOf(kind).get(name) ?? "";
    else if (latest) latest.isAdrift = true;
  });
}

/** @param {string} id @param {TypedText} subject @returns {HTMLTextAreaElement} */
function draftBox(id, subject) {
  const key = headKey(subject);
  const oninput = () => {
    const draft = { ...(drafts.get(key) ?? subject), doc: inputById(id).value };
    // Only changed text is a draft.
    if (draft.doc === draft.original && !draft.isAdrift && !sentKeys.has(key)) drafts.delete(key);
    else drafts.set(key, draft);
    drawStatus();
  };
  const onblur = () => view.isDrawing || saveDraft(key);
  const box = make("textarea", { id, name: key, rows: 2, oninput, onblur });
  box.defaultValue = drafts.get(key)?.doc ?? subject.doc;
  return box;
}

/** @param {string} id @param {NameKind} kind @param {string} name @param {string | null} doc @returns {HTMLElement} */
export function aboutField(id, kind, name, doc) {
  const box = draftBox(id, { kind, name, doc: doc ?? "", original: doc ?? "" });
  const label = make("label", { htmlFor: id }, "About");
  return form("field", () => saveDraft(box.name), label, box, make("button", { id: `${id}-save` }, "Save"));
}

/** @param {TypedText} draft @param {number} position @returns {HTMLElement} */
function adriftForm(draft, position) {
  const [id, key, names] = [`adrift-${position}`, headKey(draft), [...descriptionsOf(draft.kind).keys()]];
  const isGone = Boolean(server.state?.matrix) && !names.includes(draft.name);
  let reason = `Your text about \`${draft.name}\` is saved when you leave this box.`;
  if (!server.state?.matrix)
    reason = `Your text about \`${draft.name}\` is kept here until the file can be read again.`;
  if (isGone) reason = `The file no longer has \`${draft.name}\`. Choose what your text is about.`;
  /** @type {[string, string][]} */
  const options = names.map((name) => [name, name]);
  const target = Object.assign(dropDown(`${id}-target`, [["", "Choose one"], ...options]), {
    hidden: !isGone,
    ariaLabel: "What the text is about",
  });
  const save = () => {
    if (!isGone) saveDraft(key);
    else if (inputById(target.id).value === "") tell("Choose what your text is about first.");
    else saveDraft(key, inputById(target.id).value);
  };
  const discard = button(`${id}-discard`, "Discard my text", () => {
    drafts.delete(key);
    server.onChange();
  });
  const box = Object.assign(draftBox(id, draft), { ariaLabel: "Your unsaved text" });
  return form(
    "stack",
    save,
    hint(reason),
    box,
    make("div", { className: "row" }, target, make("button", { id: `${id}-save` }, "Save"), discard),
  );
}

/** Runs `draw`. If that takes away the box that the designer is typing in, the typing goes on in another. @param {() => void} draw */
export function keepTyping(draw) {
  const box = document.activeElement instanceof HTMLTextAreaElement ? document.activeElement : undefined;
  const caret = box?.selectionStart ?? 0;
  const [focused, { hasRenamed }] = [/** @type {HTMLInputElement} */ (document.activeElement), view];
  Object.assign(view, { isDrawing: true, hasRenamed: false });
  draw();
  if (hasRenamed && !focused.isConnected && focused.matches("textarea, [type=text]")) {
    Object.assign(inputById(focused.id) ?? focused, { value: focused.value }).focus();
  }
  const isLost = box && !box.checkVisibility();
  const inSight = [...document.querySelectorAll("textarea")].filter((it) => drafts.size > 0 && it.checkVisibility());
  for (const [key, draft] of drafts) draft.isAdrift ||= !sentKeys.has(key) && !inSight.some((it) => it.name === key);
  const adrift = [...drafts.values()].filter((draft) => draft.isAdrift);
  byId("adrift").hidden = adrift.length === 0;
  refill(byId("adrift"), ...adrift.map(adriftForm));
  const position = isLost ? adrift.findIndex((draft) => headKey(draft) === box.name) : -1;
  if (position >= 0) {
    inputById(`adrift-${position}`).focus();
    inputById(`adrift-${position}`).setSelectionRange(caret, caret);
  }
  view.isDrawing = false;
}
