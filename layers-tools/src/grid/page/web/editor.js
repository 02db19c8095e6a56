// Turns the read-only page into an editor.

import { keepTyping } from "./about.js";
import { addRow, change, drafts, drawStatus, setPair } from "./changes.js";
import { controlsFor } from "./controls.js";
import { byId, inputById, make } from "./dom.js";
import { choose } from "./grid.js";
import { askAbout, tell } from "./notices.js";
import { drawReports } from "./reports.js";
import { poll, server } from "./server.js";
import { drawSetup, engineOptions } from "./setup.js";
import { answerAt, heldPlace, hooks, pendingAt } from "./view.js";
import { show } from "./viewer.js";
import { addFrom } from "./widgets.js";

/** @type {Record<string, Verdict | undefined>} */
const KEYS = { c: "collide", o: "overlap", i: "ignore", delete: "ignore", backspace: "ignore" };

/** A click gives a pair what the brush holds, or takes that away again. @param {Place} place @returns {Verdict | undefined} */
function brushed(place) {
  if (inputById("brush-none").checked) return undefined;
  const { verdict, meetsAs } = answerAt(place);
  const wanted = inputById("brush-overlap").checked ? "overlap" : "collide";
  return (pendingAt(place) ?? verdict) === (meetsAs ?? wanted) ? "ignore" : wanted;
}

hooks.controls = controlsFor;
hooks.act = (place, key) => {
  const isPress = key === " " || key === "Enter";
  if (!isPress && (place[1] < 0 || !KEYS[key.toLowerCase()])) return false;
  if (!heldPlace()) choose(place);
  if (place[1] < 0) {
    inputById("name").select();
    inputById("name").focus();
    return true;
  }
  const [verdict, { lock }] = [isPress ? brushed(place) : KEYS[key.toLowerCase()], answerAt(place)];
  if (verdict && lock !== null) tell("This cell is locked.", lock);
  else if (verdict) setPair(place, verdict);
  return true;
};

server.ask = askAbout;
server.trustsPacking = () => inputById("trust-packing").checked;
server.onChange = () => {
  const { state } = server;
  if (byId("start-engine").childElementCount === 1) {
    byId("start-engine").append(
      ...engineOptions(state?.engines ?? []).map(([value, text]) => make("option", { value }, text)),
    );
  }
  keepTyping(() => {
    show(state?.matrix ?? null, state);
    drawReports(state);
    drawSetup(state);
  });
  drawStatus();
};

byId("undo").addEventListener("click", () => change({ do: "undo" }));
byId("redo").addEventListener("click", () => change({ do: "redo" }));
byId("restore").addEventListener("click", () => change({ do: "restore" }));
byId("setup").addEventListener("toggle", () => {
  document.body.classList.toggle("setting-up", byId("setup").hasAttribute("open"));
  drawSetup(server.state);
});

byId("start").addEventListener("submit", (event) => {
  event.preventDefault();
  change({ do: "start", engine: inputById("start-engine").value });
});

byId("add").addEventListener("submit", (event) => {
  event.preventDefault();
  const isQuery = inputById("new-kind").value === "query";
  addFrom("new-name", (name) => addRow(name, isQuery ? { kind: "query", moves: null } : { kind: "layer" }));
});

/** @type {EventTarget | null} */
let firstClicked = null;

// A double click is one click. The second click would repeat the action, or hit whatever has come to lie under the
// pointer. Only Undo and Redo are meant to be clicked quickly.
addEventListener(
  "click",
  (event) => {
    const isRepeatable = event.target instanceof Element && event.target.closest("#undo, #redo");
    if (event.detail < 2) firstClicked = event.target;
    if (event.detail < 2 || (isRepeatable && event.target === firstClicked)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

/** A box with nothing new in it leaves Ctrl+Z to the page. @param {EventTarget | null} box @returns {boolean} */
function hasTyping(box) {
  const isOneLine = box instanceof HTMLInputElement && ["text", "search", "number"].includes(box.type);
  return box instanceof HTMLTextAreaElement || (isOneLine && box.value !== box.defaultValue);
}

document.addEventListener("keydown", (event) => {
  // In a layout with no Latin letters, the shortcut is on the key in the same position.
  const key = (/^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || hasTyping(event.target) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (!byId("warning").hasAttribute("open")) change({ do: key === "y" || event.shiftKey ? "redo" : "undo" });
});

addEventListener("beforeunload", (event) => {
  if (server.waiting > 0 || drafts.size > 0) event.preventDefault();
});

poll();
