// Builds elements. Users' text only ever becomes a text node or an attribute's value.

/** @typedef {Node | string | false | null | undefined} Child */

const DISRUPTIVE = /(?!\n)[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/gu;

/** Spells out what could reorder the text around it. @param {string} text @returns {string} */
export function visible(text) {
  return text.replace(DISRUPTIVE, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);
}

/** @param {string} id @returns {HTMLElement} */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id @returns {HTMLInputElement} */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @param {Element} parent @param {...Child} children */
export function fill(parent, ...children) {
  const present = children.filter((child) => child !== false && child !== null && child !== undefined);
  parent.replaceChildren(...present.map((child) => (typeof child === "string" ? visible(child) : child)));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

/** What stands between backticks becomes code. @param {string} text @returns {Child[]} */
export function prose(text) {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? make("code", {}, part) : part));
}

/** @param {string} text @returns {string} */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} help @returns {HTMLElement[]} */
export function helpLines(help) {
  return help.split("\n").map((line) => make("p", { className: "quiet" }, ...prose(line)));
}

/** @param {string[]} items @returns {HTMLElement} */
export function bullets(items) {
  return make("ul", {}, ...items.map((item) => make("li", {}, ...prose(item))));
}

/** @param {number} number @param {string} kind @param {...Child} text @returns {HTMLElement} */
export function numberedLine(number, kind, ...text) {
  return make("div", { className: `line ${kind}` }, make("span", {}, `Line ${number}`), make("code", {}, ...text));
}

/** @param {SourceLine[]} lines @returns {Child} */
export function source(lines) {
  const shown = lines.map(({ number, parts: [before, marked, after], note }) =>
    numberedLine(number, "", before, make("mark", {}, marked), after, note !== "" && make("em", {}, ...prose(note))),
  );
  return shown.length > 0 && make("div", { className: "source technical" }, ...shown);
}
