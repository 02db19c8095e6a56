// The messages and dialogs for a change that is refused, or that needs an answer first.

import { bullets, byId, capitalised, fill, helpLines, inputById, make, prose } from "./dom.js";

export const STOPPED =
  "The editor has stopped, so nothing can be saved. Earlier changes are in the file. Run `layers edit` again, and use the page that it opens.";
export const HANGING =
  "The editor is not answering. A change that is still “Saving…” is not in the file yet. If this continues, look at the terminal where `layers edit` runs.";
const STALE =
  "Something else changed the file first, so your change was not made. The page now shows the newer version.";

/** @param {string} message @param {string | null} help */
export function tell(message, help = null) {
  const helps = help === null ? [] : helpLines(help);
  const sentence = capitalised(message) + (/[.?]$/.test(message) ? "" : ".");
  fill(byId("message"), message !== "" && make("p", {}, ...prose(sentence)), ...helps);
  byId("toast").classList.toggle("empty", message === "");
}

/** @param {Ending} outcome */
export function tellOutcome(outcome) {
  if (outcome.kind === "refused") tell(outcome.message, outcome.help);
  if (outcome.kind === "stale") tell(STALE);
  if (outcome.kind === "unanswered") tell("The editor did not answer, so that change may not be in the file.");
}

/** @param {Question} question @param {Action} asked @returns {Promise<Action | undefined>} */
export async function askAbout({ title, paragraphs, pairs, details, choices, goAhead, isPacked }, asked) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("warning"));
  const all = goAhead === null ? choices : [...choices, { title: goAhead, action: asked }];
  fill(byId("warning-title"), title);
  fill(
    byId("warning-text"),
    ...paragraphs.map((text) => make("p", {}, ...prose(text))),
    pairs.length > 0 && bullets(pairs),
    details.length > 0 && Object.assign(bullets(details), { className: "technical" }),
  );
  fill(
    byId("warning-choices"),
    make("button", { value: "", autofocus: true }, "Cancel"),
    ...all.map((choice, at) => make("button", { value: String(at) }, ...prose(choice.title))),
  );
  byId("packed").hidden = !isPacked;
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  if (dialog.returnValue !== "") return all[Number(dialog.returnValue)].action;
  inputById("trust-packing").checked = false;
  return undefined;
}

byId("dismiss").addEventListener("click", () => tell(""));
