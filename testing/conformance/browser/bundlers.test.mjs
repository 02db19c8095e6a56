// Records one small game through real bundlers in Chromium. Each place must be the line that the game marks.

import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { runInNewContext } from "node:vm";
import * as esbuild from "esbuild";
import * as vite from "vite";
import webpack from "webpack";
import { launch, read } from "./kit.mjs";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const browser = await launch();
after(() => browser.close());

// A comment `// at: LABEL` marks the line that makes the body with that label.
const cannonball = (types) => `import Matter from "matter-js";
${types ? "interface Shot {\n  size: number;\n}\n" : ""}
export function fire(shot${types ? ": Shot" : ""}) {
  const options = { label: "Ball", collisionFilter: { category: 2, filter: 1 } };

  return Matter.Bodies.circle(0, 0, shot.size, options); // at: Ball
}
`;
const main = (types) => `import Matter from "matter-js";
${types ? 'import { layersProbe } from "./spy";\ntype Unused = {\n  x: number;\n};' : 'import "./spy.js";'}
import { fire } from "./${types ? "my shots/cannonball" : "cannonball.js"}";

layersProbe(Matter);
const engine = Matter.Engine.create();
const wall = Matter.Bodies.rectangle(0, 99, 9, 9, { label: "Wall", isStatic: true }); // at: Wall
Matter.Composite.add(engine.world, [wall, fire({ size: 3 })]);
Matter.Engine.update(engine, 16);
document.title = "played";
`;

/** It is inside the repository, so that it finds the installed packages. */
function project(context, probe, probeFile, files) {
  mkdirSync(join(ROOT, "target"), { recursive: true });
  const root = mkdtempSync(join(ROOT, "target/game-"));
  context.after(() => rmSync(root, { recursive: true }));
  symlinkSync(join(ROOT, "testing/node_modules"), join(root, "node_modules"));
  const places = {};
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
    for (const [index, line] of text.split("\n").entries()) {
      const label = /\/\/ at: (\w+)/.exec(line)?.[1];
      if (label) places[label] = `${name}:${index + 1}`;
    }
  }
  const layers = (...args) => execFileSync(process.env.LAYERS, args, { cwd: root, encoding: "utf8", stdio: "pipe" });
  layers("probe", probe, "-o", probeFile);
  return { root, places, layers };
}

const page = (script) => `<script type="module" src="${script}"></script>`;

function matterGame(context, extension) {
  const types = extension === "ts";
  return project(context, "matter", `src/spy.${extension}`, {
    "index.html": page(`/src/main.${extension}`),
    "dist/index.html": page("out.js"),
    [`src/main.${extension}`]: main(types),
    [types ? "src/my shots/cannonball.ts" : "src/cannonball.js"]: cannonball(types),
  });
}

/** Serves a folder at `/`, and again below `/games/one/`. */
async function serve(context, folder, isRefused = () => false) {
  const server = createServer((request, response) => {
    const path = decodeURI(request.url).replace(/^\/(games\/one\/)?/, "") || "index.html";
    try {
      if (isRefused(path)) return request.socket.destroy();
      const body = readFileSync(join(folder, path));
      response.writeHead(200, { "content-type": path.endsWith(".js") ? "text/javascript" : "text/html" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  context.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/games/one/`;
}

async function serveWithVite(context, root, more = {}) {
  const options = { root, base: "/game/", cacheDir: join(root, "cache/node_modules"), logLevel: "silent", ...more };
  const server = await (await vite.createServer({ ...options, server: { host: "127.0.0.1", port: 0 } })).listen();
  context.after(() => server.close());
  return server.resolvedUrls.local[0];
}

/** What `layersProbe.save()` downloads. */
async function record(address) {
  const tab = await browser.newPage();
  const requests = [];
  tab.on("request", (request) => requests.push(request.url()));
  await tab.goto(address);
  await tab.waitForFunction(() => document.title === "played");
  const [download] = await Promise.all([tab.waitForEvent("download"), tab.evaluate(() => layersProbe.save())]);
  assert.equal(download.suggestedFilename(), "game.log");
  const log = readFileSync(await download.path(), "utf8");
  await tab.close();
  assert.deepEqual(
    requests.filter((url) => !url.includes(new URL(address).origin)),
    [],
  );
  return log;
}

function placesIn(log) {
  const lines = log.split("\n").filter((line) => line.startsWith("layers-seen "));
  return Object.fromEntries(lines.map((line) => JSON.parse(line.slice(12))).map(({ label, at }) => [label, at[0]]));
}

const withEsbuild = (root, sourcemap) =>
  esbuild.build({
    absWorkingDir: root,
    entryPoints: ["src/main.ts"],
    bundle: true,
    minify: true,
    sourcemap,
    outfile: "dist/out.js",
  });

async function withWebpack(bundler, root, mode, devtool) {
  const output = { path: join(root, "dist"), filename: "out.js", hashFunction: "sha256" };
  const optimization = mode === "production" ? { minimize: false } : {};
  const stats = await promisify(bundler)({
    context: root,
    entry: "./src/main.js",
    mode,
    devtool,
    output,
    optimization,
  });
  assert.ok(!stats.hasErrors(), String(stats));
}

test("Vite's server, with TypeScript that passes tsc", async (context) => {
  const { root, places, layers } = matterGame(context, "ts");
  const strict =
    "--ignoreConfig --noEmit --strict --noUnusedParameters --module esnext --moduleResolution bundler --target es2020";
  execFileSync(join(ROOT, "testing/node_modules/.bin/tsc"), [...strict.split(" "), "src/main.ts"], {
    cwd: root,
    stdio: "inherit",
  });
  const address = await serveWithVite(context, root);
  const log = await record(address);
  assert.deepEqual(placesIn(log), places);
  writeFileSync(join(root, "saved.log"), log);
  assert.match(
    layers("audit", "saved.log", "--format", "short"),
    /cannonball.ts:9:1: warning\[unknown-field\].*`filter`/,
  );

  writeFileSync(join(root, "record.mjs"), read("docs/browser.md").split("```js\n")[1].split("```")[0]);
  const env = { ...process.env, CHROMIUM: process.env.CHROMIUM ?? "/usr/bin/chromium" };
  await promisify(execFile)("node", ["record.mjs", address], { cwd: root, env });
  assert.deepEqual(placesIn(readFileSync(join(root, "game.log"), "utf8")), places);
});

test("vite build", async (context) => {
  const { root, places } = matterGame(context, "ts");
  await vite.build({ root, base: "./", logLevel: "silent", build: { sourcemap: true } });
  assert.deepEqual(placesIn(await record(await serve(context, join(root, "dist")))), places);
});

for (const sourcemap of [true, "inline"]) {
  test(`esbuild, with the source map ${sourcemap}`, async (context) => {
    const { root, places } = matterGame(context, "ts");
    await withEsbuild(root, sourcemap);
    assert.deepEqual(placesIn(await record(await serve(context, join(root, "dist")))), places);
  });
}

test("an index map, whose section has a sourceRoot", async (context) => {
  const { root, places } = matterGame(context, "ts");
  await withEsbuild(root, true);
  const [code, mapFile] = ["dist/out.js", "dist/out.js.map"].map((path) => join(root, path));
  const map = JSON.parse(readFileSync(mapFile, "utf8"));
  const sources = map.sources.map((source) => source.replace(/^\.\.\/src\//, "").replace(/^\.\.\//, "../../"));
  const section = { offset: { line: 2, column: 0 }, map: { ...map, sources, sourceRoot: "../src/" } };
  writeFileSync(mapFile, JSON.stringify({ version: 3, sections: [section] }));
  writeFileSync(code, `// A banner.\n\n${readFileSync(code, "utf8")}`);
  assert.deepEqual(placesIn(await record(await serve(context, join(root, "dist")))), places);
});

const oldWebpack = await import(
  join(ROOT, "testing/conformance/target/webpack/node_modules/webpack/lib/webpack.js")
).catch(() => undefined);
for (const [version, bundler] of [
  [5, webpack],
  [4, oldWebpack?.default],
]) {
  for (const [mode, devtool] of [
    ["production", "source-map"],
    ["development", "eval-source-map"],
  ]) {
    test(`webpack ${version}, with ${devtool}`, {
      skip: !bundler && "`.ci/full install` installs it",
    }, async (context) => {
      const { root, places } = matterGame(context, "js");
      await withWebpack(bundler, root, mode, devtool);
      assert.deepEqual(placesIn(await record(await serve(context, join(root, "dist")))), places);
    });
  }
}

test("with no map, or one that fails to load, each line is kept and the probe says so once", async (context) => {
  const [typed, plain] = ["ts", "js"].map((extension) => matterGame(context, extension).root);
  await withEsbuild(typed, true);
  await withWebpack(webpack, plain, "development", "eval");
  for (const root of [typed, plain]) {
    const log = await record(await serve(context, join(root, "dist"), (path) => path.endsWith(".map")));
    assert.deepEqual(placesIn(log), { Wall: undefined, Ball: undefined });
    assert.equal(log.split("layers probe: no source map").length, 2);
  }
});

test("script tags, with an engine of any name, and the classes and groups of Phaser", async (context) => {
  const { root, places } = project(context, "arcade", "a.js", {
    "index.html": '<script src="b.js"></script><script src="a.js"></script><script src="phaser-game.js"></script>',
    "b.js": read("testing/node_modules/phaser/dist/phaser.js"),
    "phaser-game.js": `layersProbe(Phaser);
class Heretic extends Phaser.Physics.Arcade.Sprite {}
function create() {
  this.physics.add.group({ classType: Heretic, key: "__WHITE", repeat: 1 }); // at: Heretic
  this.physics.add.sprite(0, 0, "__DEFAULT"); // at: __DEFAULT
  this.events.once("postupdate", () => { document.title = "played"; });
}
new Phaser.Game({ type: Phaser.CANVAS, physics: { default: "arcade" }, scene: { create } });`,
  });
  assert.deepEqual(placesIn(await record(new URL("/", await serve(context, root)).href)), places);
});

test("@react-three/rapier", async (context) => {
  const { root, places } = project(context, "rapier-js", "src/layers_probe.ts", {
    "index.html": `<div id="root" style="height: 50px"></div>${page("/src/main.tsx")}`,
    "src/main.tsx": `import { createRoot, extend } from "@react-three/fiber";
import { BallCollider, Physics, RigidBody, useAfterPhysicsStep, useRapier } from "@react-three/rapier";
import { StrictMode } from "react";
import * as THREE from "three";
import { layersProbe } from "./layers_probe";

${read("docs/browser.md").split("```tsx\n")[1].split("```")[0]}
function Floor() {
  useAfterPhysicsStep(() => { document.title = "played"; });
  const mesh = <mesh><boxGeometry /></mesh>;
  return <RigidBody type="fixed">{mesh}</RigidBody>; // at: Floor
}
function Game() {
  const hero = <BallCollider args={[1]} />; // at: Hero
  const coin = <BallCollider name="Coin" sensor args={[1]} />; // at: Coin
  return <Physics><Probe /><Floor /><RigidBody name="Hero">{hero}</RigidBody>{coin}</Physics>;
}
extend(THREE);
const root = createRoot(document.createElement("canvas"));
await root.configure({ gl: { render() {}, setPixelRatio() {}, setSize() {} } });
root.render(<StrictMode><Game /></StrictMode>);`,
  });
  assert.deepEqual(placesIn(await record(await serveWithVite(context, root))), places);
});

test("Node on Windows, from the stacks that it writes", (context) => {
  const { root } = project(context, "cannon", "spy.js", {});
  const folder = "C:\\Games (old)\\내 게임";
  const frames = {
    module: (file) => `file:///c:/Games%20(old)/${encodeURI("내 게임")}/${file}`,
    commonjs: (file) => `${folder}\\${file.replaceAll("/", "\\")}`,
  };
  for (const place of Object.values(frames)) {
    const lines = [];
    const sandbox = { process: { cwd: () => folder }, console: { warn: (line) => lines.push(line) }, URLSearchParams };
    const run = (code, file) => runInNewContext(code, sandbox, { filename: place(file) });
    run(
      `exports = {}; ${read("testing/node_modules/cannon-es/dist/cannon-es.cjs.js").replace(/require\([^)]*\)/g, "{}")}`,
      "lib/engine.js",
    );
    run(readFileSync(join(root, "spy.js"), "utf8"), "spy.js");
    const game =
      "layersProbe(exports);\nconst world = new exports.World();\nworld.addBody(Object.assign(new exports.Body(), { name: 'Ball' }));\nworld.internalStep(1);";
    run(game, "src/cannonball.js");
    assert.deepEqual(placesIn(lines.join("\n")), { Ball: "src/cannonball.js:3" });
  }
});
