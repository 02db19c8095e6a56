// Times `layers edit` on the file in the first argument, and prints the cells of one table row for the benchmark.

import { appendFileSync, readFileSync } from "node:fs";
import { launch, openEditor, serve } from "./kit.mjs";

const cleanUps = [];
const context = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
const browser = await launch();
const file = await serve(context, readFileSync(process.argv[2]));
const page = await openEditor(browser, context, file, { viewport: { width: 1366, height: 768 } });
page.setDefaultTimeout(60_000);
await page.locator("#bits", { hasText: /bits|Too many/ }).waitFor();
if (await page.isVisible("#teams")) await page.check("#teams-any");

// `drawnOnce` returns the time of the first frame that is drawn after its condition becomes true.
await page.evaluate(() => {
  document.getElementById("trust-packing").checked = true;
  globalThis.drawnOnce = async (holds) => {
    const deadline = Date.now() + 60_000;
    do {
      if (Date.now() > deadline) throw new Error(`still false after a minute: ${holds}`);
      await new Promise(requestAnimationFrame);
    } while (!holds());
    await new Promise((drawn) => setTimeout(drawn));
    return Date.now();
  };
  const time = (event) => {
    const [start, was] = [performance.timeOrigin + event.timeStamp, event.target.textContent];
    const isSaved = () => document.getElementById("saving").textContent === "Saved";
    const ends = [() => event.target.textContent !== was, isSaved].map(globalThis.drawnOnce);
    globalThis.times = Promise.all(ends).then((times) => times.map((end) => end - start));
  };
  addEventListener("click", time, { capture: true });
});

const rounds = [];
for (let round = 0; round < 11; round++) {
  await page
    .locator("#grid tbody tr")
    .nth(round)
    .locator("td")
    .nth(round + 3)
    .click();
  const times = await page.evaluate(() => globalThis.times);
  const mark = `# round ${round}.`;
  await page.evaluate((mark) => {
    globalThis.seen = globalThis.drawnOnce(() => document.getElementById("last").textContent.includes(mark));
  }, mark);
  // The delay differs in each round, so that the writes happen at different times between two polls.
  await page.waitForTimeout(round * 23);
  const written = Date.now();
  // Writing the whole file would empty the file first. If the editor polled at that moment, the page would list
  // every line as new, and would cut the list before the mark.
  appendFileSync(file.path, `${mark}\n`);
  rounds.push([...times, (await page.evaluate(() => globalThis.seen)) - written]);
  await page.locator("#bits", { hasText: /bits|Too many/ }).waitFor();
}
const [shown, saved, seen] = [0, 1, 2].map((part) => rounds.map((times) => times[part]).sort((a, b) => a - b));
console.log([shown[5], saved[5], seen[10]].map((time) => `${Math.round(time)} ms`).join(" | "));

for (const cleanUp of cleanUps) await cleanUp();
await browser.close();
