// A browser page with Phaser loaded. Every request is answered from the current folder.

import { createRequire } from "node:module";
import { chromium } from "playwright-core";

export async function phaserPage() {
  const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
  const page = await browser.newPage();
  const phaser = createRequire(import.meta.url)
    .resolve("phaser")
    .replace(/src.phaser/, "dist/phaser");
  await page.route("**", (route) => {
    const { pathname } = new URL(route.request().url());
    const path = pathname === "/phaser.js" ? phaser : `.${pathname}`;
    return route.fulfill(pathname === "/" ? { contentType: "text/html", body: "<meta charset=utf-8>" } : { path });
  });
  await page.goto("http://game.test/");
  await page.addScriptTag({ url: "phaser.js" });
  return { page, close: () => browser.close() };
}
