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
  await says(page, "#problems", "Limbs will then hit their own ragdoll");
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
