// Makes the page an editor.

import { change, dropOldStatus, setPair } from "./changes.js";
import { controlsFor } from "./controls.js";
import { byId, inputById } from "./dom.js";
import { choose, revealHeld } from "./grid.js";
import { askAbout, tell } from "./notices.js";
import { drawReports } from "./reports.js";
import { poll, server } from "./server.js";
import { answerAt, heldPlace, hooks, pendingAt, view } from "./view.js";
import { show } from "./viewer.js";

/** @type {Record<string, Verdict | undefined>} */
const KEYS = { c: "collide", o: "overlap", i: "ignore", delete: "ignore", backspace: "ignore" };

/** A click gives a pair what the brush holds, or takes that away again. @param {Place} place @returns {Verdict | undefined} */
function brushed(place) {
  if (inputById("brush-none").checked) return undefined;
  const { verdict, meetsAs } = answerAt(place);
  const wanted = meetsAs ?? (inputById("brush-overlap").checked ? "overlap" : "collide");
  return (pendingAt(place) ?? verdict) === wanted ? "ignore" : wanted;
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
server.onChange = () => {
  show(server.state?.matrix ?? null, server.state?.isPacking ?? false);
  dropOldStatus();
  drawReports(server.state, server.isReachable);
};

for (const id of ["undo", "redo"]) byId(id).addEventListener("click", () => change({ do: id }));
byId("start-file").addEventListener("click", () => change({ do: "start" }));

byId("add").addEventListener("submit", async (event) => {
  event.preventDefault();
  const name = inputById("new-name").value.trim().normalize();
  await change({ do: "add", name }, (isSaved) => {
    if (!isSaved) return;
    inputById("new-name").value = "";
    inputById("filter").value = "";
    view.held = [name];
  });
  revealHeld();
});

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isTyping = event.target instanceof Element && event.target.matches("[type=text], [type=search], textarea");
  if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (!byId("warning").hasAttribute("open")) change({ do: key === "y" || event.shiftKey ? "redo" : "undo" });
});

addEventListener("beforeunload", (event) => {
  if (server.waiting > 0) event.preventDefault();
});

poll();
