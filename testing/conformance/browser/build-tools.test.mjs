// The lines of docs/ci.md, run as they stand. They need what `packaging/build` makes.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parse } from "yaml";
import { click, launch, openEditor, read } from "./kit.mjs";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const APART = "default_layer = false\nlayers = ['a', 'b']\n[pairs.collide]\na = 'a'\nb = 'b'\n";
const TOGETHER = APART.replace("a = 'a'", "a = ['a', 'b']");
const BROKEN = APART.replace("b = 'b'", "b = 'c'");
const WITH_LAYERS = { PATH: `${dirname(process.env.LAYERS)}:${process.env.PATH}` };

const block = (page, language) =>
  read(`docs/${page}.md`)
    .split(`\`\`\`${language}\n`)
    .slice(1)
    .map((rest) => rest.split("```")[0]);

function packages(ending) {
  const dist = join(ROOT, "target/dist");
  return readdirSync(dist)
    .filter((name) => name.endsWith(ending))
    .map((name) => join(dist, name));
}

function game(context, environment = {}) {
  const folder = mkdtempSync(join(tmpdir(), "my game "));
  const env = { ...process.env, NO_COLOR: "1", ...environment };
  const started = [];
  context.after(async () => {
    await Promise.all(started.map((child) => process.kill(-child.pid) && once(child, "close")));
    rmSync(folder, { recursive: true });
  });
  const write = (name, text) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  };
  const run = (script, status = 0) => {
    const ran = spawnSync("bash", ["-eo", "pipefail", "-c", `exec 2>&1\n${script}`], {
      cwd: folder,
      env,
      encoding: "utf8",
    });
    assert.equal(ran.status, status, ran.stdout);
    return ran.stdout;
  };
  /** Gives the first address that the script prints. */
  const start = (script) => {
    const child = spawn("bash", ["-c", `exec ${script} 2>&1`], { cwd: folder, env, detached: true });
    started.push(child);
    return new Promise((resolve, reject) => {
      child.on("exit", () => reject(new Error(`${script} ended`)));
      createInterface(child.stdout).on(
        "line",
        (line) => line.includes("http://") && resolve(line.match(/http:\S+/)[0]),
      );
    });
  };
  write("layers.toml", APART);
  return { folder, env, write, run, start };
}

const COMMIT = "git add -A && git -c user.name=test -c user.email=test@localhost commit -qm test";

for (const [generator, failed] of [
  ["Unix Makefiles", 2],
  ["Ninja", 1],
]) {
  test(`CMake with ${generator} follows an edit, and then does nothing`, (context) => {
    const { write, run } = game(context, WITH_LAYERS);
    write("CMakeLists.txt", `cmake_minimum_required(VERSION 3.18)\nproject(game C)\n${block("ci", "cmake")[0]}`);
    write("main.c", '#include "layers.h"\nint main(void) { return LAYERS_MASK_A; }\n');
    run(`cmake -B out -G "${generator}"`);
    for (const [text, mask] of [
      [APART, 1],
      [TOGETHER, 3],
      [`# Only a comment is new.\n${TOGETHER}`, 3],
    ]) {
      write("layers.toml", text);
      assert.match(run("cmake --build out"), /Generating/);
      run("out/game", mask);
      assert.doesNotMatch(run("cmake --build out"), /Generating|Building/);
    }
    write("layers.toml", BROKEN);
    assert.match(run("cmake --build out", failed), /unknown-name/);
  });
}

test("with Vite, a click in the grid reaches the running page", async (context) => {
  const { folder, write, run, start } = game(context);
  write("package.json", block("ci", "json")[0]);
  run(
    `npm install --offline --save-dev ${packages("-npm.tgz")
      .map((path) => `"${path}"`)
      .join(" ")}`,
  );
  for (const tool of ["vite", "concurrently"]) {
    symlinkSync(join(ROOT, "testing/node_modules/.bin", tool), join(folder, "node_modules/.bin", tool));
  }
  write("index.html", '<p></p><script type="module" src="/src/main.ts"></script>');
  write(
    "src/main.ts",
    'import { A, B, collides } from "./layers";\ndocument.querySelector("p")!.textContent = collides(A, B) ? "together" : "apart";',
  );
  const browser = await launch();
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(await start("npm run dev"));
  await page.getByText("apart").waitFor();
  await click(await openEditor(browser, context, { address: await start("npm run grid -- --no-open") }), "a", "b");
  await page.getByText("together").waitFor();
  assert.match(run("npm run build"), /dist\/index\.html/);
});

for (const hook of ["layers-check", "layers-check-installed"]) {
  test(`pre-commit's ${hook} stops a broken file and a warning`, (context) => {
    const building = { MATURIN_PEP517_ARGS: "--profile dev", CARGO_TARGET_DIR: join(ROOT, "target/packaging") };
    const { folder, env, write, run } = game(context, hook === "layers-check" ? building : WITH_LAYERS);
    env.PRE_COMMIT_HOME = join(folder, ".git/hooks-cache");
    const config = block("ci", "yaml")[1].replace("CLONE_URL", ROOT).replace("layers-check", hook);
    write(".pre-commit-config.yaml", config.replace("COMMIT", run(`git -C "${ROOT}" rev-parse HEAD`).trim()));
    write("other.toml", BROKEN);
    run(`git init -q && "${ROOT}/testing/conformance/.venv/bin/pre-commit" install`);
    assert.match(run(COMMIT), /Passed/);
    write("level/Boss.Layers.toml", BROKEN);
    assert.match(run(COMMIT, 1), /unknown-name/);
    write("level/Boss.Layers.toml", "layers = ['a']");
    assert.match(run(COMMIT, 1), /inert-layer/);
  });
}

test("the steps for GitHub Actions install a binary, and report what changed", (context) => {
  const { folder, env, write, run } = game(context, { GITHUB_BASE_REF: "main" });
  const temporary = join(folder, ".git/temporary");
  Object.assign(env, {
    RUNNER_TEMP: temporary,
    GITHUB_PATH: `${temporary}/path`,
    GITHUB_STEP_SUMMARY: `${temporary}/summary`,
  });
  env.ARCHIVE = pathToFileURL(packages(".tar.gz")[0]).href;
  run(`git init -q && ${COMMIT} && git update-ref refs/remotes/origin/main HEAD && mkdir "$RUNNER_TEMP"`);
  const [install, ...steps] = parse(block("ci", "yaml")[0]).jobs.layers.steps.flatMap((step) => step.run ?? []);
  run(install);
  env.PATH = `${readFileSync(env.GITHUB_PATH, "utf8").trim()}:/usr/bin:/bin`;
  // A stand-in for `gh`, which finds our comment once one has been posted.
  const gh = `#!/bin/sh\ncase "$*" in *--paginate*) [ ! -e "$0.log" ] || echo 7 ;; *) echo "$*" >> "$0.log" ;; esac\n`;
  writeFileSync(join(temporary, "gh"), gh, { mode: 0o755 });
  Object.assign(env, { ISSUES: "issues", NUMBER: "3" });
  write("layers.toml", TOGETHER);
  assert.match(run(steps.join("\n"), 1), /is missing/);
  run(`layers build -o src/layers.h\n${steps.join("\n")}`);
  assert.match(readFileSync(env.GITHUB_STEP_SUMMARY, "utf8"), /`a`.*`b`/);
  assert.match(readFileSync(join(temporary, "changes.md"), "utf8"), /<!-- layers diff -->/);
  run(steps.join("\n"));
  assert.match(
    readFileSync(join(temporary, "gh.log"), "utf8"),
    /^api issues\/3\/comments .*\napi --method PATCH issues\/comments\/7 /,
  );
});
