const assert = require("node:assert/strict");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { test } = require("node:test");
const { locate } = require("./locate");

test("only an absolute path outside an untrusted workspace is started", (t) => {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "layers-"));
  t.after(() => fs.rmSync(root, { recursive: true }));
  const [workspace, installed] = ["game", "game tools"].map((name) => path.join(root, name));
  const name = process.platform === "win32" ? "layers.exe" : "layers";
  for (const folder of [workspace, installed]) {
    fs.mkdirSync(folder);
    fs.writeFileSync(path.join(folder, name), "");
  }
  const before = process.cwd();
  process.chdir(workspace);
  const found = (command, folders, untrusted) => locate(command, folders.join(path.delimiter), untrusted);

  assert.equal(found("layers", ["", ".", workspace, installed], [workspace]), path.join(installed, name));
  assert.equal(found("layers", ["", "."], []), undefined);
  assert.equal(found("./layers", [installed], []), undefined);
  assert.equal(found(path.join(workspace, name), [], [workspace]), undefined);
  assert.equal(found(path.join(workspace, name), [], []), path.join(workspace, name));
  process.chdir(before);
});
