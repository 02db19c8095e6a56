// Typed text is never lost and never becomes a command, whatever another program does to the file.

import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { ARENA, cell, click, head, launch, openEditor, press, says, serve } from "./kit.mjs";

const browser = await launch();
after(() => browser.close());

async function typing(context) {
  const file = await serve(context, ARENA);
  const page = await openEditor(browser, context, file);
  await head(page, "wall").click();
  await page.click("#doc");
  await page.keyboard.type("Made");
  return { file, page };
}

test("after a rename, the keys still go to the text", async (context) => {
  const { file, page } = await typing(context);
  const renamed = ARENA.replaceAll("wall", "rock");
  writeFileSync(file.path, renamed);
  await says(page, "#adrift", "no longer has wall");
  await page.keyboard.type(" of iron");
  assert.equal(file.text(), renamed);
  await page.selectOption("#adrift-0-target", "rock");
  await page.click("#adrift-0-save");
  await page.locator("#adrift").waitFor({ state: "hidden" });
  assert.match(file.text(), /rock = \{ doc = "Made of iron" \}/);
});

test("another description is replaced only after a question", async (context) => {
  const { file, page } = await typing(context);
  const theirs = ARENA.replace("wall = {}", 'wall = { doc = "Theirs" }');
  writeFileSync(file.path, theirs);
  await says(page, "#facts", "Theirs");
  await page.keyboard.press("Tab");
  await says(page, "#warning", "You typed: Made");
  assert.equal(file.text(), theirs);
  await press(page, "Replace it with my text");
  await says(page, "#facts", "Made");
});

test("typing goes on through a file that is broken and fixed, and leaving saves it", async (context) => {
  const { file, page } = await typing(context);
  writeFileSync(file.path, `${ARENA}[`);
  await says(page, "#adrift", "kept here");
  await page.keyboard.type(" of");
  writeFileSync(file.path, ARENA);
  await says(page, "#adrift", "when you leave");
  await page.keyboard.type(" iron");
  await page.keyboard.press("Tab");
  await says(page, "#facts", "Made of iron");
});

test("a deleted file can be written back", async (context) => {
  const { file, page } = await typing(context);
  rmSync(file.path);
  await press(page, "Restore the file");
  await page.locator("#start").waitFor({ state: "hidden" });
  assert.match(file.text(), /\[queries.walk\]/);
  assert.equal(await page.inputValue("#adrift-0"), "Made");
});

test("a click that reaches other teams asks first, and a new layer's pair is marked", async (context) => {
  const page = await openEditor(browser, context, await serve(context, ARENA));
  await page.getByText("Same team", { exact: true }).click();
  await click(page, "walk", "unit");
  await says(page, "#warning", "red_walk will move through blue_unit");
  await press(page, "Cancel");
  await page.click("#add button");
  await says(page, "#message", "Type a name");
  await page.fill("#new-name", "crate");
  await page.click("#add button");
  await head(page, "crate").waitFor();
  await click(page, "crate", "wall");
  await (await cell(page, "crate", "wall")).and(page.locator("[data-is~=changed]")).waitFor();
});

test("with Details off, the page has no TOML, key, bit or index", async (context) => {
  const page = await openEditor(
    browser,
    context,
    await serve(context, `${ARENA}[groups.limbs]\nrule = "never"\ninstances = 20\n`),
  );
  await page.click("#setup > summary");
  await page.selectOption("#engine", "jolt");
  await says(page, "#problems", "The parts of one object will then hit each other");
  await page.getByText("Same team", { exact: true }).click();
  await page.locator("#cards details").evaluateAll((all) => all.forEach((it) => void it.setAttribute("open", "")));
  let text = await page.innerText("body");
  for (const place of await page.locator("#grid tbody :is(th, td)").all()) {
    await place.hover();
    text += await page.innerText("#detail");
  }
  assert.match(text, /Friendly fire is off/);
  assert.deepEqual(text.match(/.*(\bbits?\b|\bindex\b|\bform\b|[[=]|default_layer|same_team|Its hits).*/gi), null);
});

/** Playwright makes every page believe that it has the focus. This really gives the focus to another tab. */
async function switchAway(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setFocusEmulationEnabled", { enabled: false });
  await page.bringToFront();
  const { browserContextId } = (await session.send("Target.getTargetInfo")).targetInfo;
  await (await browser.newBrowserCDPSession()).send("Target.createTarget", { url: "about:blank", browserContextId });
  while (await page.evaluate(() => document.hasFocus())) await new Promise((next) => setTimeout(next, 20));
}

// Firefox's driver can neither move the focus to another tab, nor say that a click is a second click.
const inChromium = { skip: process.env.BROWSER === "firefox", timeout: 30_000 };

for (const [what, edit] of [
  ["the layer is renamed", (text) => text.replaceAll("wall", "rock")],
  ["the description is deleted and the file is broken", () => `${ARENA}[`],
]) {
  test(`text that was saved on leaving the window is no draft when ${what}`, inChromium, async (context) => {
    const { file, page } = await typing(context);
    const until = (test) => page.waitForFunction(test, null, { polling: 50 });
    await switchAway(page);
    await until(() => document.getElementById("facts").textContent.includes("Made"));
    writeFileSync(file.path, edit(file.text()));
    await until(() => document.getElementById("last").textContent.includes("Changed outside"));
    writeFileSync(file.path, ARENA);
    await until(
      () => !document.getElementById("facts").textContent.includes("Made") && document.querySelector("#grid td"),
    );
    await page.bringToFront();
    await head(page, "loot").click();
    assert.equal(await page.locator("#adrift").isVisible(), false);
    assert.doesNotMatch(await page.innerText("#saving"), /not saved/);
    assert.equal(file.text(), ARENA);
  });
}

test("a description that was cleared elsewhere is not overwritten, and the draft stays in sight", async (context) => {
  const file = await serve(context, ARENA);
  const page = await openEditor(browser, context, file);
  await head(page, "loot").click();
  await page.click("#doc");
  await page.keyboard.type("!");
  const cleared = ARENA.replace(/loot = \{.*\}/, "loot = {}");
  writeFileSync(file.path, cleared);
  await says(page, "#last", "Changed outside");
  await page.keyboard.press("Tab");
  await press(page, "Cancel");
  await says(page, "#saving", "loot");
  await page.fill("#new-name", "crate");
  await page.click("#add button");
  await says(page, "#adrift", "Your text about loot");
  assert.match(file.text(), /loot = \{\}/);
});

test("a name is saved on leaving its box, and a new state's name stays with its layer", async (context) => {
  const file = await serve(context, ARENA);
  const page = await openEditor(browser, context, file);
  await head(page, "wall").click();
  await page.fill("#name", "rock");
  await page.fill("#new-state", "cracked");
  await head(page, "rock").waitFor();
  await page.keyboard.type("_up");
  assert.equal(await page.inputValue("#new-state"), "cracked_up");
  await head(page, "loot").click();
  assert.equal(await page.inputValue("#new-state"), "");
  await page.dispatchEvent("body", "keydown", { key: "я", code: "KeyZ", ctrlKey: true, bubbles: true });
  await head(page, "wall").waitFor();
});

test("the second click of a double click does not reach the cell under a dialog", inChromium, async (context) => {
  const file = await serve(context, ARENA);
  const page = await openEditor(browser, context, file);
  await head(page, "wall").click();
  await page.click("#remove");
  await page.locator("#warning[open]").waitFor();
  const { x, y } = await (await cell(page, "loot", "loot")).boundingBox();
  await press(page, "Cancel");
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await click(page, "wall", "wall");
  await says(page, "#saving", /^Saved$/);
  await press(page, "Undo");
  await says(page, "#last", "Undone");
  assert.equal(file.text(), ARENA);
});

test("a new file replaces a deleted one only after a question", async (context) => {
  const file = await serve(context, ARENA);
  const page = await openEditor(browser, context, file);
  rmSync(file.path);
  await page.selectOption("#start-engine", "rapier");
  await press(page, "Create the file");
  await says(page, "#warning", "the only copy");
});
