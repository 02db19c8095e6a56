// Redraws part of the page, and keeps the elements that did not change. That preserves the focus, a
// half-typed name, an open list, and a button that the pointer is pressing.

import { make } from "./dom.js";

const HANDLERS = /** @type {const} */ (["onclick", "onchange", "oninput", "onblur", "onsubmit"]);

/** @param {Element} old @param {Element} now @returns {boolean} */
function isSameElement(old, now) {
  return old.tagName === now.tagName && old.id === now.id && old.getAttribute("name") === now.getAttribute("name");
}

/** @param {HTMLElement} old @param {HTMLElement} now */
function update(old, now) {
  const [box, wanted] = /** @type {HTMLInputElement[]} */ ([old, now]);
  const { value, checked } = wanted;
  // A box that saves each change at once always shows the value in the file. Other boxes keep their text
  // until their button is pressed.
  const savesItself = now.onchange !== null && (old instanceof HTMLSelectElement || old !== document.activeElement);
  const takesValue = savesItself || box.defaultValue !== wanted.defaultValue;
  for (const name of new Set([...old.getAttributeNames(), ...now.getAttributeNames()])) {
    const attribute = now.getAttribute(name);
    if (name === "open" || attribute === old.getAttribute(name)) continue;
    if (attribute === null) old.removeAttribute(name);
    else old.setAttribute(name, attribute);
  }
  for (const handler of HANDLERS) Object.assign(old, { [handler]: now[handler] });
  updateChildren(old, now);
  if (takesValue && box.value !== value) box.value = value;
  if (old instanceof HTMLInputElement) old.checked = checked;
}

/** @param {Element} parent @param {Element} model */
function updateChildren(parent, model) {
  const [olds, nows] = [[...parent.childNodes], [...model.childNodes]];
  for (const [at, now] of nows.entries()) {
    const old = olds[at];
    if (!old) parent.append(now);
    else if (old instanceof HTMLElement && now instanceof HTMLElement && isSameElement(old, now)) update(old, now);
    else if (!old.isEqualNode(now)) old.replaceWith(now);
  }
  for (const old of olds.slice(nows.length)) old.remove();
}

/** @param {Element} parent @param {...import("./dom.js").Child} children */
export function refill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  updateChildren(parent, make("div", {}, ...children));
  if (!focused || focused.isConnected) return;
  // Do not move the focus to the grid. There, keys that were meant for a text box would change pairs.
  if (focused.matches("textarea, input:not([type=checkbox])")) return;
  // A button that has done its work may be gone.
  const next = document.getElementById(focused.id) ?? document.querySelector("#grid [tabindex]");
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}
