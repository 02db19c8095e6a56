// A designer who only clicks: from an empty folder to every key, and out of each tight corner.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { ARENA, cell, click, head, launch, openEditor, PLATFORMER, press, read, says, serve } from "./kit.mjs";

const browser = await launch();
after(() => browser.close());

const compiled = (input) => JSON.parse(execFileSync(process.env.LAYERS, ["build", "-"], { input }));

async function open(context, text) {
  const file = await serve(context, text);
  const page = await openEditor(browser, context, file);
  /** Does something that saves, and answers the question that it brings. */
  const step = async (act, answer) => {
    const before = file.text();
    await act();
    if (answer) await press(page.locator("#warning"), answer);
    await says(page, "#saving", /^Saved$/).catch(async () =>
      assert.fail(
        (await page.innerText("#side")) +
          (await page.textContent("#warning-text")) +
          (await page.innerText("#message")),
      ),
    );
    assert.notEqual(file.text(), before, String(act));
  };
  const enter = (box, text, answer) =>
    step(
      () =>
        page
          .locator(box)
          .selectText()
          .then(() => page.keyboard.type(`${text}\n`)),
      answer,
    );
  const unfold = async (id) => (await page.getAttribute(id, "open")) ?? page.click(`${id} > summary`);
  const choose = async (name) => {
    await page.keyboard.press("Escape");
    await head(page, name).click();
  };
  return { file, page, step, enter, unfold, choose };
}

test("the file that uses every key is made by clicks alone", async (context) => {
  const { file, page, step, enter, unfold, choose } = await open(context, undefined);
  const pick = (list, option, answer) => step(() => page.selectOption(list, option), answer);
  const tick = (within, label, answer) =>
    step(() => page.locator(within).getByLabel(label, { exact: true }).click(), answer);
  const toggle = async (row, ...columns) => {
    for (const column of columns) await step(() => click(page, row, column));
  };
  await page.selectOption("#start-engine", "box2d-2");
  await page.click("#start-file");

  for (const [old, name] of Object.entries({ terrain: "wall", player: "hero", enemy: "bat", coin: "key" })) {
    await choose(old);
    await enter("#name", name);
  }
  for (const name of ["slime", "bone", "ghost", "turret"]) await enter("#new-name", name);
  await choose("key");
  await unfold("#more");
  await pick("#place", "after bone");
  await choose("wall");
  await page.fill("#doc", "Rooms and corridors");
  await step(() => page.click("#doc-save"));
  await page.check("#details");
  await unfold("#more");
  await enter("#bit", "0");

  await unfold("#setup");
  await enter("#max-bits", "16");
  await unfold("#lints");
  await pick("#lint-inert-layer", "deny");
  await says(page, "#bits", "No numbers until the errors are fixed");
  await unfold("#set-0");
  await step(() => page.click("#set-0-remove"), "Go ahead");
  await enter("#new-set", "monsters");
  await unfold("#set-0");
  for (const name of ["bat", "slime"]) await tick("#set-0", name);
  for (const partner of ["hero", "@monsters"]) {
    await page.selectOption("#set-0-partner", partner);
    await step(() => page.click("#set-0-rule"));
  }
  await toggle("wall", "bat", "slime", "bone");
  await toggle("bone", "bone");
  await page.check("#brush-overlap");
  await toggle("bone", "hero");
  await page.check("#brush-collide");
  await choose("ghost");
  await step(() => page.click("#row-all"));
  await toggle("ghost", "wall", "key");

  for (const name of ["red", "blue"]) await enter("#new-team", name);
  await choose("turret");
  await unfold("#more");
  await step(() => page.click("#per-team"));
  await page.check("#teams-others");
  await toggle("turret", "turret");

  await choose("hero");
  await enter("#new-state", "hero_rolling");
  await toggle("hero_rolling", "bat", "bone", "key", "ghost");
  await choose("hero");
  await unfold("#more");
  await page.selectOption("#new-kind", "query");
  await enter("#new-name", "torchlight");
  await toggle("torchlight", "wall", "slime", "turret");
  await choose("torchlight");
  await pick("#query-team", "others");
  await choose("hero");
  await unfold("#more");
  await enter("#new-controller", "walk");

  await page.selectOption("#first-member", "bat");
  await enter("#new-group", "horde");
  await unfold("#group-0");
  await tick("#group-0", "slime");
  await enter("#group-0-index", "-1");
  await page.selectOption("#first-member", "");
  await enter("#new-group", "skeleton");
  await unfold("#group-1");
  await enter("#group-1-instances", "50");

  assert.equal(file.text(), read("testing/conformance/browser/clicked.toml"));
  assert.deepEqual(compiled(file.text()), compiled(read("docs/file-format.md").split("```")[1].slice("toml".length)));
});

const FULL = 'version = 2\nmax_bits = 3\ndefault_layer = "a"\nlayers = ["a", "b", "c", "d"]\npairs.collide.a = "*"\n';

test("out of bits, the grid stays, and each way out leads to a file that builds", async (context) => {
  const { file, page, step } = await open(context, FULL);
  for (const way of ["Use all the room", "Try packing", "Merge d into b"]) {
    await says(page, "#bits", "Too many layers");
    await step(() => press(page, way));
    assert.equal(compiled(file.text()).collides.b[0], "a");
    await step(() => page.click("#undo"));
  }
  await head(page, "b").click();
  await page.click("#remove");
  await says(page, "#warning", "The numbers of c");
});

test("an error that leaves the pairs sound does not hide the grid", async (context) => {
  const text =
    'version = 2\nengine = "avian"\nlayers = ["a"]\npairs.collide.a = "a"\ngroups.g.rule = "never"\ndefault_layer = false\n';
  const { file, page, step } = await open(context, text);
  await says(page, "#problems", "Error");
  assert.equal(await (await cell(page, "a", "a")).innerText(), "●");
  await step(() => press(page, "Remove g"));
  assert.equal(file.text(), text.replace('groups.g.rule = "never"\n', ""));
});

test("removing the default layer, or a group's last member, asks for what is missing", async (context) => {
  const { file, page, step, choose } = await open(context, PLATFORMER);
  await choose("terrain");
  await page.click("#remove");
  await says(page, "#warning", "Which layer should they act as now?");
  await press(page.locator("#warning"), "every shape");
  await step(async () => {}, "Go ahead");
  assert.match(file.text(), /^default_layer = false/m);
  await choose("enemy");
  await page.click("#remove");
  await says(page, "#warning", /walkers/);
  await press(page.locator("#warning"), "Keep walkers");
  // That button also moves the indexes of other groups, which the first question did not show.
  await says(page, "#warning", "ragdoll and shooter will change");
  await step(async () => {}, "Go ahead");
  assert.deepEqual(Object.keys(compiled(file.text()).groups), ["walkers", "ragdoll", "shooter"]);
});

test("a name that sounds like a state is offered as one, and a layer can say that it touches nothing", async (context) => {
  const { file, page, step, enter } = await open(context, PLATFORMER);
  await enter("#new-name", "enemy_dying", "Add a state of enemy");
  assert.match(file.text(), /^\[states.enemy_dying\]\nlayer = "enemy"$/m);
  await step(() => page.click("#undo"));
  await enter("#new-name", "decal");
  await step(() => press(page, "It should touch nothing"));
  assert(await page.isHidden("#problems"));
});

test("after the numbers are kept, a new layer does not take the removed one's in silence", async (context) => {
  const { file, page, step, enter, choose } = await open(context, PLATFORMER);
  const before = compiled(PLATFORMER).layers;
  await choose("coin");
  await step(() => page.click("#remove"), "Keep the numbers");
  await enter("#new-name", "lava", "Give it a new number");
  const taken = Object.values(before).map((layer) => layer.categoryBits);
  assert(!taken.includes(compiled(file.text()).layers.lava.categoryBits));
});

test("a sensor is said to overlap, and collides as it was clicked once it is solid", async (context) => {
  const { page, step, choose } = await open(context, PLATFORMER);
  await choose("spikes");
  await step(() => page.click("#sensor"));
  await step(() => click(page, "spikes", "crate"));
  await says(page, "#since", /Start overlapping\s*(spikes and crate|crate and spikes)/);
  await choose("spikes");
  await step(() => page.click("#sensor"));
  assert.equal(await (await cell(page, "spikes", "crate")).innerText(), "●");
});

test("a copy of a state is changed for every team, after a question", async (context) => {
  const { page, step } = await open(context, ARENA);
  await page.check("#teams-any");
  await step(() => click(page, "red_dashing", "wall"), "Go ahead");
  assert.equal(await (await cell(page, "blue_dashing", "wall")).innerText(), "·");
});
