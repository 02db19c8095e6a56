// A browser, and `layers` at work in a folder of its own. LAYERS names the binary, and BROWSER may be `firefox`.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

const onPath = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

export function launch() {
  if (process.env.BROWSER === "firefox") {
    return firefox.launch({ channel: "moz-firefox", executablePath: onPath("firefox-esr") });
  }
  const executablePath = process.env.CHROMIUM ?? onPath("chromium");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
export const PLATFORMER = read("examples/platformer.layers.toml");
export const ARENA = read("examples/arena/layers.toml");
export const TEAMS = read("examples/teams.layers.toml");

/** With no `text` there is no file. */
function folderWith(text) {
  const folder = mkdtempSync(join(tmpdir(), "내 게임 "));
  const path = join(folder, "layers.toml");
  if (text !== undefined) writeFileSync(path, text);
  return { folder, path };
}

/** `prelude` is run first, by the shell that then becomes the server. */
export async function serve(context, text, prelude = "") {
  const { folder, path } = folderWith(text);
  const server = spawn("sh", ["-c", `${prelude}\nexec "$LAYERS" edit --no-open`], { cwd: folder });
  const exited = once(server, "exit");
  const stop = () => server.kill() && exited;
  context.after(async () => {
    await stop();
    rmSync(folder, { recursive: true });
  });
  const [address] = await once(createInterface(server.stdout), "line");
  return { address, folder, path, stop, server, text: () => readFileSync(path, "utf8") };
}

/** A stock Firefox cannot be told to pretend any of these. */
const AS_THE_SYSTEM = { colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null };

/** A page that fails the test if a script does, or if it asks for anything outside `address`. */
async function watchedPage(browser, context, address, options) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...AS_THE_SYSTEM, ...options });
  page.setDefaultTimeout(10_000);
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.text().startsWith("Failed to load") || problems.push(message.text()));
  page.on("request", (request) => request.url().startsWith(address) || problems.push(request.url()));
  page.on("dialog", (dialog) => problems.push(dialog.message()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  return page;
}

export async function openEditor(browser, context, { address }, options) {
  const page = await watchedPage(browser, context, address, options);
  await page.goto(address);
  await page.locator("#grid td, #start, #obstacle:not(:empty)").filter({ visible: true }).first().waitFor();
  return page;
}

export async function openMatrix(browser, context, text, options) {
  const { folder, path } = folderWith(text);
  context.after(() => rmSync(folder, { recursive: true }));
  execFileSync(process.env.LAYERS, ["matrix", path, "-o", join(folder, "matrix.html")], {
    stdio: "ignore",
  });
  const address = pathToFileURL(join(folder, "matrix.html")).href;
  const page = await watchedPage(browser, context, address, options);
  await page.goto(address);
  return page;
}

export const head = (page, name) => page.locator("#grid tbody th").and(page.getByTitle(name, { exact: true }));
export const titles = (locator) => locator.evaluateAll((all) => all.map((it) => it.title));

export async function cell(page, row, column) {
  const position = (await titles(page.locator("#grid thead th"))).indexOf(column);
  assert(position >= 0, `no column ${column}`);
  return head(page, row).locator("..").locator("td").nth(position);
}

export const click = async (page, row, column) => (await cell(page, row, column)).click();

/** Waits until the element's text holds `wanted`. */
export function says(page, selector, wanted) {
  return page.locator(selector).filter({ hasText: wanted }).waitFor();
}

/** Holds back each change until the function that it returns is called. */
export async function holdChanges(page) {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/change", (route) => held.then(() => route.continue()));
  return release;
}

export const press = (page, name) => page.getByRole("button", { name }).filter({ visible: true }).first().click();

/** Whether all of the element is on screen, with nothing over it. */
export function isInSight(locator) {
  return locator.evaluate((element) =>
    [...element.getClientRects()].every(({ left, top, right, bottom }) =>
      [
        [left + 3, top + 3],
        [right - 3, bottom - 3],
      ].every(([x, y]) => element.contains(document.elementFromPoint(x, y))),
    ),
  );
}
