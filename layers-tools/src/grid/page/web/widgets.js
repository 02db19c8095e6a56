// Buttons and input boxes. Each handler gets its element from the event, because `refill` may keep an older
// element.

import { inputById, make, prose } from "./dom.js";
import { tell } from "./notices.js";
import { view } from "./view.js";

/** @typedef {import("./dom.js").Child} Child */

/** The boxes whose new name has been sent and not yet answered. @type {WeakSet<Element>} */
const renaming = new WeakSet();

/** @param {string} id @param {string} label @param {() => void} onclick @returns {HTMLButtonElement} */
export function button(id, label, onclick) {
  return make("button", { id, type: "button", onclick }, ...prose(label));
}

/** @param {string} text @returns {HTMLElement} */
export function hint(text) {
  return make("p", { className: "quiet" }, ...prose(text));
}

/** @param {string} label @param {...Child} children @returns {HTMLElement} */
export function labelledRow(label, ...children) {
  const title = make("span", { ariaHidden: "true" }, label);
  return make("div", { className: "row", role: "group", ariaLabel: label }, title, ...children);
}

/** @param {string} id @param {string} title @param {...Child} children @returns {HTMLElement} */
export function folder(id, title, ...children) {
  return make(
    "details",
    { id },
    make("summary", {}, ...prose(title)),
    make("div", { className: "stack" }, ...children),
  );
}

/** @param {string} id @param {string} label @param {boolean} checked @param {(on: boolean) => void} save @returns {HTMLElement} */
export function tickBox(id, label, checked, save) {
  const onchange = () => save(inputById(id).checked);
  return make("label", {}, make("input", { id, type: "checkbox", checked, onchange }), label);
}

/** @param {string} id @param {[string, string][]} options each value, with its words @param {string} chosen @returns {HTMLSelectElement} */
export function dropDown(id, options, chosen = "") {
  const made = options.map(([value, words]) => make("option", { value, defaultSelected: value === chosen }, words));
  return make("select", { id }, ...made);
}

/** @param {string} id @param {string} label @param {[string, string][]} options @param {string} chosen @param {(value: string) => void} save @returns {HTMLElement} */
export function picker(id, label, options, chosen, save) {
  const list = Object.assign(dropDown(id, options, chosen), { onchange: () => save(inputById(id).value) });
  return make("div", { className: "row" }, make("label", { htmlFor: id }, ...prose(label)), list);
}

/** An empty box gives null. @param {string} id @param {string} label @param {string | number | null | undefined} value @param {[number, number]} range @param {(value: number | null) => void} save @returns {HTMLElement} */
export function numberBox(id, label, value, [least, most], save) {
  const onchange = () => {
    if (inputById(id).reportValidity()) save(inputById(id).value === "" ? null : inputById(id).valueAsNumber);
  };
  const [min, max, defaultValue] = [least, most, value ?? ""].map(String);
  const box = make("input", { id, type: "number", min, max, defaultValue, placeholder: "auto", onchange });
  return make("div", { className: "row" }, make("label", { htmlFor: id }, label), box);
}

/** @param {string} className @param {() => void} submit @param {...Child} children @returns {HTMLElement} */
export function form(className, submit, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return make("form", { className, onsubmit }, ...children);
}

/** Saves when the focus leaves the box, as About does. @param {string} id @param {string} name @param {(to: string) => Promise<unknown>} rename @returns {HTMLElement} */
export function nameField(id, name, rename) {
  const submit = async () => {
    const box = inputById(id);
    const to = box.value.trim().normalize();
    // A click on the button also takes the focus from the box.
    if (to === name || renaming.has(box)) return;
    renaming.add(box);
    await rename(to);
    renaming.delete(box);
  };
  const onblur = () => view.isDrawing || inputById(id).value.trim() === "" || submit();
  return form(
    "field",
    submit,
    make("label", { htmlFor: id }, "Name"),
    make("input", { id, type: "text", defaultValue: name, autocomplete: "off", onblur }),
    make("button", { id: `${id}-save` }, "Rename"),
  );
}

/** Empties the box at once, so that the next name can be typed. A name that is not added comes back. @param {string} id @param {(name: string) => Promise<boolean>} add */
export async function addFrom(id, add) {
  const box = inputById(id);
  const name = box.value.trim().normalize();
  box.value = "";
  box.focus();
  if (name === "") tell("Type a name in the box first.");
  else if (!(await add(name)) && box.value === "") box.value = name;
}

/** @param {string} id @param {string} example @param {string} verb @param {(name: string) => Promise<boolean>} add @param {Child} option @returns {HTMLElement} */
export function addForm(id, example, verb, add, option = null) {
  const box = make("input", {
    id,
    type: "text",
    // The example has the name of the layer, so text that was typed for one layer does not follow to the next.
    name: example,
    placeholder: example,
    ariaLabel: `${verb}: name`,
    autocomplete: "off",
  });
  return form("row add", () => addFrom(id, add), box, option, make("button", { id: `${id}-add` }, verb));
}
