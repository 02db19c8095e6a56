// Who the server of `layers edit` lets in. Every request here goes to a server that the test started.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { launch, PLATFORMER, serve } from "./kit.mjs";

const browser = await launch();
after(() => browser.close());

const CHANGE = JSON.stringify({ revision: 1, action: { do: "add", name: "intruder" } });

/** `path` goes as it is written. */
async function ask(address, path, headers = {}, body = undefined) {
  const { hostname, port } = new URL(address);
  const asked = request({ hostname, port, path, headers, method: body === undefined ? "GET" : "POST", agent: false });
  const [response] = await once(asked.end(body), "response");
  return { status: response.statusCode, body: await text(response) };
}

test("it listens on the loopback address alone, with a new secret each time", async (context) => {
  const [{ address }, second] = [await serve(context, PLATFORMER), await serve(context, PLATFORMER)];
  assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  assert.notEqual(new URL(address).pathname, new URL(second.address).pathname);
  const port = Number(new URL(address).port).toString(16).toUpperCase().padStart(4, "0");
  const listening = readFileSync("/proc/net/tcp", "utf8").match(new RegExp(`\\w+(?=:${port} 0+:0000 0A)`, "g"));
  assert.deepEqual(listening, ["0100007F"]);
});

test("it wants the secret, its own Host and its own Origin", async (context) => {
  const file = await serve(context, PLATFORMER);
  const { pathname: home, origin, port } = new URL(file.address);
  const wrong = home.replace(/.\/$/, (end) => (end === "0/" ? "1/" : "0/"));
  for (const [path, headers, body] of [
    ["/", {}],
    ["/state", {}],
    [wrong, {}],
    [`${wrong}change`, { origin }, CHANGE],
    [`${home}state`, { host: `game.example:${port}` }],
    [`${home}state`, { host: "127.0.0.1:1" }],
    [`${home}state`, { origin: "http://game.example" }],
    [`${home}change`, {}, CHANGE],
    [`${home}change`, { origin: "null" }, CHANGE],
    [`${home}change`, { origin: "http://127.0.0.1:1" }, CHANGE],
    [`${home}change`, { host: `game.example:${port}`, origin: `http://game.example:${port}` }, CHANGE],
  ]) {
    const answer = await ask(file.address, path, headers, body);
    assert.deepEqual(answer, { status: 403, body: "Open the whole address that `layers edit` printed." }, path);
  }
  assert.equal(file.text(), PLATFORMER);
  assert.equal((await ask(file.address, home.slice(0, -1))).status, 307);
  assert.equal((await ask(file.address, `${home}change`, { origin }, CHANGE)).status, 200);
  assert.match(file.text(), /intruder/);
});

test("it bounds each request, and serves no other file", async (context) => {
  const file = await serve(context, PLATFORMER);
  const { pathname: home, origin } = new URL(file.address);
  writeFileSync(join(file.folder, "notes.txt"), "private");
  const status = async (path, headers, body) =>
    (await ask(file.address, home + path, { origin, ...headers }, body)).status;
  for (const path of ["notes.txt", "../notes.txt", "%2e%2e/layers.toml", "layers.toml", "change"]) {
    assert.equal(await status(path), 404);
  }
  assert.equal(await status("change", { "content-length": 1e12 }, ""), 413);
  assert.equal(await status("change", { "transfer-encoding": "chunked" }, " ".repeat(65_537)), 413);
  // Other local programs leave cookies, which are sent to every port.
  assert.equal(await status("state", { cookie: "x".repeat(60_000) }), 200);
  for (const body of [
    "",
    "{",
    "[".repeat(9000),
    CHANGE.replace("{", '{"file":"notes.txt",'),
    CHANGE.replace("add", "run"),
  ]) {
    assert.equal(await status("change", {}, body), 400);
  }
  assert.equal(await status("state"), 200);
  assert.deepEqual([file.text(), readdirSync(file.folder)], [PLATFORMER, ["layers.toml", "notes.txt"]]);
});

test("another site's page can neither read, change nor frame it, even with the address", async (context) => {
  const file = await serve(context, PLATFORMER);
  const site = createServer((_, response) => response.end(`<!doctype html><iframe src="${file.address}"></iframe>`));
  await once(site.listen(0, "127.0.0.1"), "listening");
  context.after(() => site.close());
  const page = await browser.newPage();
  context.after(() => page.close());
  await page.goto(`http://127.0.0.1:${site.address().port}/`);
  const couldRead = await page.evaluate(
    async ([address, body]) => {
      await fetch(`${address}change`, { method: "POST", mode: "no-cors", body }).catch(() => {});
      return fetch(`${address}state`).then(Boolean, () => false);
    },
    [file.address, CHANGE],
  );
  assert.deepEqual([couldRead, file.text()], [false, PLATFORMER]);
  assert.equal(await page.frames()[1].locator("#app").count(), 0);
});
