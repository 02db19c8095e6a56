// The page of `layers matrix --format html`, in Chromium. LAYERS names the binary.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
const platformer = read("examples/platformer.layers.toml");
const names = Array.from({ length: 128 }, (_, n) => `layer ${n}`);
const largest = `pack = true\nlayers = ${JSON.stringify(names)}\npairs.collide."*" = "*"\npairs.ignore."layer 127" = "layer 126"`;

async function open(context, input, colorScheme = "light") {
  const html = execFileSync(process.env.LAYERS, ["matrix", "-", "--format", "html"], { input, encoding: "utf8" });
  const page = await browser.newPage({ viewport: { width: 1000, height: 700 }, colorScheme });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => problems.push(message.text()));
  page.on("request", (request) => problems.push(request.url()));
  page.on("dialog", (dialog) => problems.push(dialog.message()));
  context.after(() => assert.deepEqual(problems, []));
  await page.setContent(html);
  return page;
}

const cell = (page, row, column) => page.locator("#grid tbody tr").nth(row).locator("td").nth(column);
const detail = (page) => page.locator("#detail").innerText();

test("the pointer lights a row and a column, and shows the rule with its line", async (context) => {
  const page = await open(context, platformer);
  await cell(page, 2, 6).hover();
  assert.deepEqual(await page.locator("th.lit").allInnerTexts(), ["coin", "player"]);
  assert.equal(await page.locator("td.lit").count(), 21);
  const line = platformer.split("\n").findIndex((text) => text.startsWith("player = [")) + 1;
  assert.match(await detail(page), new RegExp(`^player and coin collide.*player = "coin".*Line ${line}:`, "s"));
  await cell(page, 10, 3).hover();
  assert.match(await detail(page), /do not collide.*ignores `@dangers`/s);
});

test("the keyboard does the same, and the grid is one tab stop", async (context) => {
  const page = await open(context, platformer);
  for (const key of ["Tab", "Tab", "Tab", "ArrowLeft", "ArrowDown", "ArrowDown", "ArrowDown"])
    await page.keyboard.press(key);
  assert.match(await detail(page), /^enemy and terrain collide/);
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowRight");
  assert.match(await detail(page), /group `walkers`/);
  assert.equal(await page.locator("#grid [tabindex]").count(), 1);
});

test("the filter keeps rows, and then columns too", async (context) => {
  const page = await open(context, platformer);
  await page.fill("#filter", "PLAYER d, coin");
  assert.deepEqual(await page.locator("#grid tbody th:visible").allInnerTexts(), ["coin", "player_dashing"]);
  assert.equal(await page.locator("#grid tbody td:visible").count(), 22);
  await page.check("#narrow");
  assert.deepEqual(await page.locator("#grid tbody td:visible").allInnerTexts(), ["·", "●", "●", "●"]);
  await page.fill("#filter", "zzz");
  assert(await page.locator("#no-match").isVisible());
});

test("at 128 layers the headers stay in view, and never hide the focus", async (context) => {
  const page = await open(context, largest);
  await cell(page, 0, 0).click();
  for (const key of ["End", ...Array(13).fill("PageDown"), "ArrowLeft"]) await page.keyboard.press(key);
  assert.match(await detail(page), /^layer 127 and layer 126 do not collide/);
  const isOnTop = (element) => {
    const box = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
  };
  for (const selector of ["thead th.lit", "tbody th.lit", ".current", "#detail"]) {
    assert(await page.locator(selector).evaluate(isOnTop), selector);
  }
  for (const key of ["Home", ...Array(5).fill("PageUp")]) await page.keyboard.press(key);
  assert(await page.locator(".current").evaluate(isOnTop));
});

test("it follows light and dark", async (context) => {
  const brightness = async (scheme) => {
    const page = await open(context, platformer, scheme);
    return page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]));
  };
  assert((await brightness("light")) > 200 && (await brightness("dark")) < 50);
});

test("users' text stays text", async (context) => {
  const page = await open(context, read("layers-cli/tests/cli/data/awkward.toml"));
  await cell(page, 15, 0).hover();
  assert.match(await detail(page), /^a<\/script><img src=x onerror=alert\(1\)> and Ignore Raycast collide/);
  assert.equal(await page.locator("img, b").count(), 0);
});
