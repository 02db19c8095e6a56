// Runs phaser-scene.mjs in a browser.

import { phaserPage } from "./phaser-page.mjs";

const { page, close } = await phaserPage();
console.log(await page.evaluate(async () => (await import("./phaser-scene.mjs")).default));
await close();
