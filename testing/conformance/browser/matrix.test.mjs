// What `layers matrix --format html` and `layers edit` share: reading the grid.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import {
  ARENA,
  cell,
  click,
  head,
  isInSight,
  launch,
  openEditor,
  openMatrix,
  PLATFORMER,
  read,
  serve,
  TEAMS,
  titles,
} from "./kit.mjs";

const browser = await launch();
after(() => browser.close());

const names = Array.from({ length: 128 }, (_, n) => `layer ${n}`);
const LARGEST = `pack = true\nlayers = ${JSON.stringify(names)}\npairs.collide."*" = "*"\npairs.ignore."layer 127" = "layer 126"`;

const detail = (page) => page.locator("#detail").innerText();
const point = async (page, row, column) => (await cell(page, row, column)).hover();

const OPENERS = {
  matrix: (context, text, options) => openMatrix(browser, context, text, options),
  async edit(context, text, options) {
    const page = await openEditor(browser, context, await serve(context, text), options);
    await page.check("#brush-none");
    return page;
  },
};

for (const [command, opener] of Object.entries(OPENERS)) {
  const open = async (...how) => {
    const page = await opener(...how);
    await page.check("#details");
    return page;
  };

  test(`${command}: the pointer shows the rule with its line, and a click holds it`, async (context) => {
    const page = await open(context, PLATFORMER);
    await point(page, "player", "coin");
    assert.deepEqual(await titles(page.locator("th.lit")), ["coin", "player"]);
    const line = PLATFORMER.split("\n").findIndex((text) => text.startsWith("player = [")) + 1;
    assert.match(await detail(page), new RegExp(`player and coin collide.*A rule for this pair.*Line ${line}\\b`, "s"));
    await click(page, "player_dashing", "enemy");
    await point(page, "ladder", "limb");
    assert.match(await detail(page), /player_dashing and enemy ignore each other.*passes through @dangers\./s);
    assert.equal(await page.locator("#detail p code").last().innerText(), "@dangers");
    assert(!(await page.locator("body").innerText()).includes("`"));
    await page.keyboard.press("Escape");
    await point(page, "limb", "ladder");
    assert.match(await detail(page), /limb and ladder ignore each other/);
  });

  test(`${command}: the keyboard shows the same, and a group as the reason`, async (context) => {
    const page = await open(context, PLATFORMER);
    await page.focus("#narrow");
    for (const key of ["Tab", "ArrowDown", "ArrowDown", "ArrowDown"]) await page.keyboard.press(key);
    assert.match(await detail(page), /enemy and terrain collide/);
    for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowRight");
    assert.match(await detail(page), /group walkers/);
    await page.keyboard.press("Home");
    assert.deepEqual(await titles(page.locator("#grid :focus")), ["enemy"]);
  });

  test(`${command}: a filter leaves no stale reason or highlight, and says when nothing is left`, async (context) => {
    const page = await open(context, PLATFORMER);
    await click(page, "enemy", "crate");
    await page.fill("#filter", "PLAYER d, coin");
    assert.deepEqual(await titles(page.locator("#grid tbody th")), ["coin", "player_dashing"]);
    assert.equal(await page.locator(".lit, [aria-selected]").count(), 0);
    assert.doesNotMatch(await detail(page), /enemy/);
    assert.equal(await page.locator("#grid tbody td").count(), 22);
    await page.locator("#grid thead th[title=crate]").click();
    assert.match(await detail(page), /^crate/);
    await page.check("#narrow");
    assert.deepEqual(await page.locator("#grid tbody td").allInnerTexts(), ["·", "●", "●", "●"]);

    const large = await open(context, LARGEST, { viewport: { width: 683, height: 325 } });
    await click(large, "layer 120", "layer 127");
    await large.fill("#filter", "zzz");
    assert(await isInSight(large.locator("#no-match")));
  });

  test(`${command}: the grid is one tab stop, which is never under the headings`, async (context) => {
    const page = await open(context, LARGEST);
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await page.focus("#narrow");
    await press("Tab", "End", ...Array(13).fill("PageDown"), "ArrowLeft");
    assert.match(await detail(page), /layer 127 and layer 126 ignore each other/);
    for (const selector of ["thead th.lit", "tbody th.lit", "#grid :focus", "#detail"]) {
      assert(await isInSight(page.locator(selector)), selector);
    }
    await press(...Array(40).fill("ArrowLeft"), ...Array(5).fill("PageUp"), "Shift+Tab");
    // Now it is within the scrolling box, but under the headings.
    await page.locator("#scroller").evaluate((box) => box.scrollBy(45, 45));
    assert(!(await isInSight(page.locator("[aria-selected]"))));
    await press("Tab");
    assert(await isInSight(page.locator("#grid :focus")));
    assert.equal(await page.locator("#grid [tabindex]").count(), 1);
  });

  test(`${command}: a low window shows rows, and the reason beside them`, async (context) => {
    for (const viewport of [
      { width: 640, height: 360 },
      { width: 683, height: 325 },
      { width: 844, height: 340 },
    ]) {
      const page = await open(context, TEAMS, { viewport });
      await page.check("#teams-any");
      await click(page, "blue_unit", "wall");
      const rows = await Promise.all((await page.locator("#grid tbody th").all()).map(isInSight));
      assert(rows.filter(Boolean).length >= 5, String(rows));
      assert(await isInSight(page.locator("#detail mark")));
      for (const tool of await page.locator("#tools label").all()) assert(await isInSight(tool));
    }
  });

  test(`${command}: a narrow window shows the marked entry, and whole numbers`, async (context) => {
    const page = await open(context, PLATFORMER, { viewport: { width: 390, height: 844 } });
    await click(page, "player", "crate");
    assert(await isInSight(page.locator("#detail mark")));
    const lineCounts = await page.locator("#facts td.number").evaluateAll((cells) =>
      cells.map((it) => {
        const range = document.createRange();
        range.selectNodeContents(it);
        return range.getClientRects().length;
      }),
    );
    assert.deepEqual(new Set(lineCounts), new Set([1]));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  });

  test(`${command}: on A4, every column is there, and lies over nothing`, async (context) => {
    const printed = async (page) =>
      execFileSync("pdftotext", ["-layout", "-", "-"], { input: await page.pdf({ format: "A4" }), encoding: "utf8" });
    const marks = (text) => text.split("\n").map((line) => line.match(/[●·]/g)?.length ?? 0);
    const page = await open(context, TEAMS);
    const folded = await printed(page);
    assert.match(folded, /Other teams.*Same team/s);
    await page.check("#teams-any");
    const text = await printed(page);
    assert.equal(marks(text).filter((count) => count === 23).length, 24, text);
    assert.match(text, /^\s*red_unit_shielded( +[●·]){23}$.*^\s*Layers$.*^\s*wall +0x0001/ms);
    const counts = marks(await printed(await open(context, LARGEST))).filter((count) => count > 2);
    assert.equal(
      counts.reduce((sum, count) => sum + count),
      128 * 128,
    );
  });

  test(`${command}: it has the file's name, a layer's partners and the sets`, async (context) => {
    const page = await open(context, PLATFORMER);
    assert.equal(await page.locator("h1").innerText(), "layers.toml");
    await head(page, "shot").click();
    assert.match(await detail(page), /In @dangers\.\s+Collides with\s+terrain, player, enemy, crate$/);
    await head(page, "player_dashing").click();
    assert.match(await detail(page), /Ignores\s+enemy, spikes, shot$/);
    assert.match(await page.locator("#facts [aria-label=Sets]").innerText(), /@dangers\s+enemy, spikes and shot/);
  });

  test(`${command}: teams fold to one row a layer`, async (context) => {
    const page = await open(context, `${ARENA}\n[pairs.ignore]\nred_unit = "water"\n`);
    const row = (name) => head(page, name).locator("..").locator("td").allInnerTexts();
    assert.deepEqual(await titles(page.locator("#grid tbody th")), [
      "wall",
      "water",
      "loot",
      "unit",
      "shot",
      "dashing",
      "aim",
      "walk",
      "dash",
    ]);
    assert.deepEqual((await row("unit")).join(""), "●≠○●●●");
    await page.check("#teams-same");
    assert.deepEqual((await row("unit")).join(""), "●≠○●·●");
    await page.check("#teams-any");
    assert.deepEqual((await row("red_unit")).join(""), "●·○●●·●●●");
  });

  test(`${command}: long names are whole, and a list on many lines is marked whole`, async (context) => {
    const [a, b] = ["light", "heavy"].map((weight) => `player_weapon_${weight}_hitbox`);
    const state = `[states.shy]\nlayer = "c"\ndoc = "See http://localhost/${"long".repeat(60)}"\nonly = [\n  "${a}",\n  "c",\n]\n`;
    const page = await open(context, `layers = ["${a}", "${b}", "c"]\npairs.collide.c = "*"\n${state}`);
    const isCut = (box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 2;
    for (const name of await page.locator("#grid th[title^=player] div").all()) assert(!(await name.evaluate(isCut)));
    const paper = execFileSync("pdftotext", ["-raw", "-", "-"], { input: await page.pdf(), encoding: "utf8" });
    for (const text of [a, b, "long".repeat(60)]) assert(paper.replaceAll("\n", "").includes(text), paper);
    await click(page, "shy", b);
    assert.deepEqual(await page.locator("#detail mark").allInnerTexts(), ["[", `"${a}",`, '"c",', "]"]);
  });

  test(`${command}: users' text stays text`, async (context) => {
    const page = await open(context, read("layers-cli/tests/cli/data/awkward.toml"));
    const name = "a</script><img src=x onerror=alert(1)>";
    await click(page, name, "Ignore Raycast");
    assert((await detail(page)).includes(`${name} and Ignore Raycast collide`));
    for (const each of await page.locator("#grid tbody th").all()) {
      await each.click();
      assert.equal(await page.locator("img, b").count(), 0);
      assert.doesNotMatch(await page.locator("body").innerText(), /[\u202e\u009b]/);
    }
  });
}

test("matrix: with scripts blocked, the grid is there as text", async (context) => {
  const page = await openMatrix(browser, context, PLATFORMER, { javaScriptEnabled: false });
  assert.match(await page.locator("#plain").innerText(), /^ 3 player( +X){8}/m);
});
