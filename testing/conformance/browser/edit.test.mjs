// Each kind of edit, made in the page of `layers edit` and then looked for on disk.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { after, test } from "node:test";
import {
  ARENA,
  cell,
  click,
  head,
  holdChanges,
  launch,
  openEditor,
  PLATFORMER,
  press,
  says,
  serve,
  titles,
} from "./kit.mjs";

const browser = await launch();
after(() => browser.close());

async function open(context, text) {
  const file = await serve(context, text);
  const page = await openEditor(browser, context, file);
  /** Waits for what was done to be saved, and compares the file with `text` after these replacements. */
  const saved = async (...replacements) => {
    await says(page, "#saving", /^Saved$/);
    assert(replacements.every(([old]) => text.includes(old)));
    assert.equal(
      file.text(),
      replacements.reduce((now, [old, next]) => now.replace(old, next), text),
    );
  };
  return { file, page, saved, click: (row, column) => click(page, row, column) };
}

const ENEMY_COIN = ['enemy = ["crate"]', 'enemy = ["crate", "coin"]'];

test("a click sets a pair, the page shows what changed, and a second click takes it back", async (context) => {
  const { page, saved, click } = await open(context, PLATFORMER);
  await click("enemy", "coin");
  await saved(ENEMY_COIN);
  assert.doesNotMatch(await page.locator("#app").innerText(), /0x|Bits\b|− enemy/);
  await page.check("#details");
  assert.deepEqual(await page.locator("#last :is(del, ins)").allInnerTexts(), [
    `− ${ENEMY_COIN[0]}`,
    `+ ${ENEMY_COIN[1]}`,
  ]);
  await says(page, "#since", /Start colliding\s*enemy and coin/);
  assert.equal(await (await cell(page, "coin", "enemy")).getAttribute("data-is"), "collide changed");
  await click("coin", "enemy");
  await saved();
  await says(page, "#since", "No change in behaviour");
});

test("overlap and ignore, by the brush, the buttons and the keys", async (context) => {
  const { page, saved, click } = await open(context, PLATFORMER);
  const overlap = ['"enemy", "crate"]\n', '"enemy", "crate"]\n\n[pairs.overlap]\nenemy = "coin"\n'];
  await page.check("#brush-overlap");
  await click("enemy", "coin");
  await saved(overlap);
  await page.getByRole("button", { name: "Collide" }).click();
  await saved(ENEMY_COIN);
  await page.focus("#narrow");
  await page.keyboard.press("Tab");
  for (const [key, ...replacements] of [["i"], ["c", ENEMY_COIN], ["o", overlap], ["Space"]]) {
    await page.keyboard.press(key);
    await saved(...replacements);
  }
});

test("quick clicks build on one another, and undo and redo walk through them", async (context) => {
  const { page, saved, click } = await open(context, PLATFORMER);
  const release = await holdChanges(page);
  for (const other of ["coin", "limb", "spikes", "limb"]) await click("enemy", other);
  assert.equal(await (await cell(page, "enemy", "spikes")).getAttribute("data-is"), "collide pending");
  release();
  const both = [ENEMY_COIN[0], 'enemy = ["crate", "coin", "spikes"]'];
  await saved(both);
  for (let step = 0; step < 3; step++) await page.click("#undo");
  await saved(ENEMY_COIN);
  await page.keyboard.press("Control+z");
  await saved();
  assert(await page.isDisabled("#undo"));
  await page.click("#redo");
  await saved(ENEMY_COIN);
  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+Shift+z");
  await saved(both);
});

test("a layer is added, renamed, described, made a sensor and put in a set, by keyboard", async (context) => {
  const { page, saved } = await open(context, PLATFORMER);
  const last = 'finds it" }\n';
  await page.fill("#new-name", "용암");
  await page.keyboard.press("Enter");
  await saved([last, `${last}"용암" = {}\n`]);
  await says(page, "#bits", "5 of 16 bits left");
  await says(page, "#problems", /Warning: .*용암/);
  await says(page, "#problem-count", "1 problem");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await page.keyboard.type("lava\n");
  await saved([last, `${last}lava = {}\n`]);
  for (const keys of ["\t", "\t", "Hot", "\t", "\n"])
    await (keys === "\t" ? page.keyboard.press("Tab") : page.keyboard.type(keys));
  await saved([last, `${last}lava = { doc = "Hot" }\n`]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  const declared = [last, `${last}lava = { doc = "Hot", sensor = true }\n`];
  await saved(declared);
  for (const key of ["Tab", "Tab", "Space"]) await page.keyboard.press(key);
  await saved(declared, ['"spikes", "shot"]', '"spikes", "shot", "lava"]']);
  assert.equal(await (await cell(page, "player", "lava")).innerText(), "○");
});

test("a move warns that numbers will, and can be cancelled", async (context) => {
  const { file, page, saved } = await open(context, PLATFORMER);
  await head(page, "enemy").click();
  await page.click("#more summary");
  await page.selectOption("#place", "after crate");
  await says(page, "#warning", "The numbers of spikes, shot, coin, crate and enemy will change");
  await page.keyboard.press("Escape");
  await says(page, "#saving", "Not saved");
  assert.equal(file.text(), PLATFORMER);
  await page.selectOption("#place", "after platform");
  await press(page, "Go ahead");
  await saved(["player = {}\nenemy = {}", "enemy = {}\nplayer = {}"]);
  assert.deepEqual((await titles(page.locator("#grid tbody th"))).slice(2, 4), ["enemy", "player"]);
});

test("a layer is removed, and the others keep their numbers if asked", async (context) => {
  const text =
    'version = 2\ndefault_layer = "a"\n\n[layers]\na = {}\nb = {}\nc = {}\n\n[pairs.collide]\na = ["b", "c"]\n';
  const { page, saved } = await open(context, text);
  await head(page, "b").click();
  await page.click("#remove");
  await page.getByRole("button", { name: "Keep the numbers" }).click();
  await saved(["a = {}\nb = {}\nc = {}", "a = { bit = 0 }\nc = { bit = 2 }"], ['"b", ', ""]);
  assert.equal(await page.locator("#grid :focus").count(), 1);
  await page.click("#undo");
  await saved();
});

test("a state drops a partner and takes it back; a cell that cannot change says why", async (context) => {
  const { file, page, saved, click } = await open(context, PLATFORMER);
  await click("coin", "player_dashing");
  await saved(['ignores = "@dangers"', 'ignores = ["@dangers", "coin"]']);
  await click("player_dashing", "coin");
  await saved();
  for (const [row, column, why] of [
    ["enemy", "enemy", "remove one of the two layers from walkers"],
    ["player_dashing", "limb", "cannot add collisions"],
    ["player_dashing", "player_dashing", "Both are states"],
  ]) {
    await click(row, column);
    await says(page, "#controls", why);
  }
  await head(page, "coin").click();
  await page.fill("#name", "Player");
  await page.keyboard.press("Enter");
  await says(page, "#message", "The name is already used by the layer player.");
  assert.equal(await page.inputValue("#name"), "Player");
  assert.equal(file.text(), PLATFORMER);
});

test("a click changes only the teams that the switch shows", async (context) => {
  const { page, saved, click } = await open(context, ARENA);
  await page.check("#teams-same");
  await click("shot", "unit");
  await saved(['[pairs.same_team.ignore]\nshot = "unit"\n\n', ""]);
  await page.click("#undo");
  await saved();
  await page.check("#teams-others");
  await click("shot", "shot");
  await saved(['"water"]\n', '"water"]\nshot = "shot"\n'], ['shot = "unit"\n', 'shot = ["unit", "shot"]\n']);
  await click("shot", "shot");
  await saved();
});

test("in a narrow or a low window, a click neither moves the grid nor widens the page", async (context) => {
  for (const [width, height] of [
    [390, 844],
    [683, 325],
  ]) {
    const { page, click } = await open(context, PLATFORMER);
    await page.setViewportSize({ width, height });
    await (await cell(page, "player", "coin")).hover();
    const before = await page.locator("#grid").boundingBox();
    await click("player", "coin");
    await says(page, "#problem-count", "1 problem");
    assert.deepEqual(await page.locator("#grid").boundingBox(), before);
    assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth - root.clientWidth), 0);
  }
});

test("a problem is fixed by its button", async (context) => {
  const { file, page } = await open(context, PLATFORMER.replace('"coin", "crate"', '"cion", "crate"'));
  await says(page, "#obstacle", "The file has an error");
  await page.getByRole("button", { name: 'Change it to "coin"' }).click();
  await head(page, "coin").waitFor();
  assert.equal(file.text(), PLATFORMER);
});

test("with no file, it offers to start one", async (context) => {
  const { file, page } = await open(context, undefined);
  assert(!existsSync(file.path));
  await page.selectOption("#start-engine", "rapier");
  await page.click("#start-file");
  await head(page, "terrain").waitFor();
  assert.match(file.text(), /^engine = "rapier"$/m);
  assert(await page.isHidden("#problems"));
});

test("it warns of running out of bits, and works without them", async (context) => {
  const text = 'version = 2\nmax_bits = 2\ndefault_layer = "a"\nlayers = ["a", "b"]\npairs.collide.a = ["b"]\n';
  const { page, saved, click } = await open(context, text);
  await page.fill("#new-name", "c");
  await page.getByRole("button", { name: "Add" }).click();
  await says(page, "#warning", "no room for this");
  await page.getByRole("button", { name: "Go ahead" }).click();
  await says(page, "#bits", "Too many layers");
  await click("a", "c");
  await saved(['"a", "b"]', '"a", "b", "c"]'], ['["b"]', '["b", "c"]']);
  await head(page, "b").click();
  await page.click("#remove");
  await saved(['"a", "b"]', '"a", "c"]'], ['["b"]', '["c"]']);
  await says(page, "#bits", "0 of 2 bits left");
});
