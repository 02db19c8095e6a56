// Runs phaser-scene.mjs in a browser. Every request is answered from the current folder.

import { createRequire } from "node:module";
import { chromium } from "playwright-core";

const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
const page = await browser.newPage();
await page.route("**", (route) => {
  const { pathname } = new URL(route.request().url());
  return route.fulfill(pathname === "/" ? { contentType: "text/html", body: "" } : { path: `.${pathname}` });
});
await page.goto("http://game.test/");
await page.addScriptTag({
  path: createRequire(import.meta.url)
    .resolve("phaser")
    .replace(/src.phaser/, "dist/phaser"),
});
console.log(await page.evaluate(async () => (await import("./phaser-scene.mjs")).default));
await browser.close();
