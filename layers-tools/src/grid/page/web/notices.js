// What the editor says when it cannot do as asked, or must ask first.

import { bullets, byId, capitalised, fill, helpLines, inputById, make, prose } from "./dom.js";

export const STOPPED =
  "The editor has stopped, so nothing can be saved. Earlier changes are in the file. Run `layers edit` again, and use the page that it opens.";
const STALE = "The file changed before that arrived, so it was not done. The page now shows the newer text.";

/** @param {string} message @param {string | null} help */
export function tell(message, help = null) {
  const helps = help === null ? [] : helpLines(help);
  const sentence = capitalised(message) + (/[.?]$/.test(message) ? "" : ".");
  fill(byId("message"), message !== "" && make("p", {}, ...prose(sentence)), ...helps);
  byId("toast").classList.toggle("empty", message === "");
}

/** @param {Outcome} outcome */
export function tellOutcome(outcome) {
  if (outcome.kind === "refused") tell(outcome.message, outcome.help);
  if (outcome.kind === "stale") tell(STALE);
  if (outcome.kind === "unanswered") tell("The editor did not answer, so that change may not be in the file.");
}

/** @param {Warning} warning @returns {Promise<string>} the value of the button that was pressed */
export async function askAbout({ title, text, lines, canPin, isPacked }) {
  if (isPacked && inputById("trust-packing").checked) return "move";
  const dialog = /** @type {HTMLDialogElement} */ (byId("warning"));
  fill(byId("warning-title"), title);
  const pinning = "To keep them, today's numbers can be written into the file first.";
  fill(byId("warning-text"), make("p", {}, text), canPin && make("p", {}, pinning), bullets(lines));
  byId("pin").hidden = !canPin;
  byId("packed").hidden = !isPacked;
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  if (dialog.returnValue === "") inputById("trust-packing").checked = false;
  return dialog.returnValue;
}

byId("dismiss").addEventListener("click", () => tell(""));
