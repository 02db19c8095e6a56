// `layers edit` beside other writers, and when it cannot write.

import assert from "node:assert/strict";
import { chmodSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { cell, click, head, holdChanges, launch, openEditor, PLATFORMER, press, says, serve } from "./kit.mjs";

const browser = await launch();
after(() => browser.close());

const NEWER = PLATFORMER.replaceAll("spikes", "thorns");
/** Holds the page at the text that it has, as if it had not asked since. */
const freeze = (page) => page.route("**/state?*", (route) => route.fulfill({ status: 204 }));

async function open(context, prelude) {
  const file = await serve(context, PLATFORMER, prelude);
  return { file, page: await openEditor(browser, context, file) };
}

test("an outside edit shows, whether it is written in place or swapped in, and spares what is being typed", async (context) => {
  const { file, page } = await open(context);
  await head(page, "coin").click();
  await page.fill("#doc", "Half a sen");
  writeFileSync(file.path, NEWER);
  await head(page, "thorns").waitFor();
  await says(page, "#last", "Changed outside this editor");
  await page.keyboard.type("tence");
  assert.equal(await page.inputValue("#doc"), "Half a sentence");
  writeFileSync(`${file.path}.new`, PLATFORMER);
  renameSync(`${file.path}.new`, file.path);
  await head(page, "spikes").waitFor();
});

test("a click, an undo or a confirmation that was made on an older text is refused", async (context) => {
  const { file, page } = await open(context);
  await freeze(page);
  const isRefused = async (text, act) => {
    writeFileSync(file.path, text);
    await act();
    await says(page, "#message", "Something else changed the file first");
    assert.equal(file.text(), text);
  };
  await isRefused(NEWER, () => click(page, "enemy", "coin"));
  assert.equal(await (await cell(page, "enemy", "coin")).innerText(), "·");
  await click(page, "thorns", "coin");
  await says(page, "#saving", /^Saved$/);
  await isRefused(PLATFORMER, () => page.click("#undo"));
  assert(await page.isDisabled("#undo"));
  await page.click("#dismiss");
  await head(page, "coin").click();
  await page.click("#remove");
  await says(page, "#warning", "This will move numbers");
  await isRefused(NEWER, () => page.getByRole("button", { name: "Go ahead" }).click());
});

test("two tabs follow each other, and neither writes over the other", async (context) => {
  const { file, page } = await open(context);
  const other = await openEditor(browser, context, file);
  await click(page, "enemy", "coin");
  await says(other, "#last", "Let enemy and coin collide");
  await freeze(other);
  await click(page, "enemy", "limb");
  await says(page, "#saving", /^Saved$/);
  await other.click("#undo");
  await says(other, "#message", "Something else changed the file first");
  await click(other, "enemy", "spikes");
  await says(other, "#saving", /^Saved$/);
  assert.equal(file.text(), PLATFORMER.replace('["crate"]', '["crate", "coin", "limb", "spikes"]'));
});

test("a broken file, and one that is gone, each get a message, and the grid comes back", async (context) => {
  const { file, page } = await open(context);
  writeFileSync(file.path, PLATFORMER.replace("[sets]", "<<<<<<< HEAD\n[sets]"));
  await says(page, "#obstacle", "The file has an error");
  await says(page, "#problems", new RegExp(`Error: .*Line ${PLATFORMER.split("\n").indexOf("[sets]") + 1}`));
  rmSync(file.path);
  await says(page, "#start", "There is no file called layers.toml");
  await freeze(page);
  writeFileSync(file.path, NEWER);
  await page.selectOption("#start-engine", "planck");
  await page.click("#start-file");
  await head(page, "thorns").waitFor();
  assert.equal(file.text(), NEWER);
});

test("a read-only file is left as it is", async (context) => {
  const { file, page } = await open(context);
  chmodSync(file.path, 0o444);
  await says(page, "#obstacle", "The file is read-only");
  await click(page, "enemy", "coin");
  await says(page, "#message", "could not be saved: it is read-only");
  assert.equal(file.text(), PLATFORMER);
});

test("a disk with no room leaves the file whole, and the cell as it was", async (context) => {
  const { file, page } = await open(context, "trap '' XFSZ; ulimit -f 1");
  await click(page, "enemy", "coin");
  await says(page, "#message", "could not be saved: the disk is full");
  assert.equal(await (await cell(page, "enemy", "coin")).innerText(), "·");
  assert.deepEqual([file.text(), readdirSync(file.folder)], [PLATFORMER, ["layers.toml"]]);
});

test("a stopped server is said to be, and no click seems saved", async (context) => {
  const { file, page } = await open(context);
  const before = await page.locator("#grid").boundingBox();
  await file.stop();
  await says(page, "#obstacle", "The editor has stopped");
  assert.deepEqual(await page.locator("#grid").boundingBox(), before);
  await click(page, "enemy", "coin");
  await says(page, "#saving", "Not saved");
  assert.equal(await (await cell(page, "enemy", "coin")).innerText(), "·");
});

test("a server that hangs is said to, and the change is saved when it wakes", async (context) => {
  const { file, page } = await open(context);
  file.server.kill("SIGSTOP");
  await click(page, "enemy", "coin");
  await says(page, "#obstacle", "The editor is not answering").finally(() => file.server.kill("SIGCONT"));
  await says(page, "#saving", /^Saved$/);
  assert.equal(await page.innerText("#obstacle"), "");
});

test("what is typed in About outlives a rename, another layer, and a file that breaks for a moment", async (context) => {
  const { file, page } = await open(context);
  await head(page, "enemy").click();
  await page.fill("#name", "goblin");
  await page.fill("#doc", "Green");
  await says(page, "#saving", "About is not saved yet");
  await press(page, "Rename");
  await head(page, "goblin").waitFor();
  await page.fill("#doc", "Green and mean");
  await head(page, "crate").click();
  await says(page, "#saving", /^Saved$/);
  const described = PLATFORMER.replaceAll("enemy", "goblin").replace(
    "goblin = {}",
    'goblin = { doc = "Green and mean" }',
  );
  assert.equal(file.text().replaceAll("enemy", "goblin"), described);
  await page.fill("#doc", "Wooden");
  writeFileSync(file.path, "[");
  await says(page, "#obstacle", "The file has an error");
  writeFileSync(file.path, described);
  await head(page, "crate").click();
  assert.equal(await page.inputValue("#doc"), "Wooden");
  await page.click("#doc-save");
  await says(page, "#saving", /^Saved$/);
  assert.match(file.text(), /^crate = .*doc = "Wooden"/m);
});

test("names that are typed quickly are added whole, and Ctrl+Z takes the last one back", async (context) => {
  const { file, page } = await open(context);
  const release = await holdChanges(page);
  await page.focus("#new-name");
  await page.keyboard.type("lava\nac");
  release();
  await head(page, "lava").waitFor();
  await page.keyboard.type("id\n");
  await head(page, "acid").waitFor();
  await page.keyboard.press("Control+z");
  await head(page, "acid").waitFor({ state: "detached" });
  await head(page, "lava").click();
  await page.fill("#name", "magma");
  await page.keyboard.press("Enter");
  await head(page, "magma").waitFor();
  await page.keyboard.press("Control+z");
  await head(page, "lava").waitFor();
  assert.equal(file.text().replace("lava = {}\n", ""), PLATFORMER);
});

// Firefox's driver goes by the clock, and makes two single clicks of a slow double one.
test("a double click does its work once", { skip: process.env.BROWSER === "firefox" }, async (context) => {
  const { file, page } = await open(context);
  writeFileSync(file.path, PLATFORMER.replace('"coin", "crate"', '"cion", "crat"'));
  await says(page, "#problem-count", "2 problems");
  // Slow, so that the next problem has moved up.
  await page.dblclick("#fix-0-0", { delay: 100 });
  await says(page, "#saving", /^Saved$/);
  assert.equal(file.text(), PLATFORMER.replace('"coin", "crate"', '"coin", "crat"'));
  await page.click("#fix-0-0");
  await page.fill("#new-name", "lava");
  await page.dblclick("#add button");
  await head(page, "lava").waitFor();
  await says(page, "#saving", /^Saved$/);
  await page.dblclick("#remove");
  await head(page, "lava").waitFor({ state: "detached" });
  await says(page, "#saving", /^Saved$/);
  assert.equal(file.text(), PLATFORMER);
});
