// Runs the scene that the argument names, in a browser.

import { phaserPage } from "./phaser-page.mjs";

const { page, close } = await phaserPage();
console.log(await page.evaluate(async (name) => (await import(`./${name}.mjs`)).default, process.argv[2]));
await close();
