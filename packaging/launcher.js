#!/usr/bin/env node
// Starts the `layers` command, which is in this package or in this system's own package.

const { spawn } = require("node:child_process");
const { existsSync } = require("node:fs");
const { constants } = require("node:os");
const { dirname, join } = require("node:path");

const COULD_NOT_RUN = 2;
const system = `${process.platform}-${process.arch}`;
const program = process.platform === "win32" ? "layers.exe" : "layers";

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(COULD_NOT_RUN);
}

/** @returns {string} */
function locate() {
  const bundled = join(__dirname, system, program);
  if (existsSync(bundled)) return bundled;
  try {
    return join(dirname(require.resolve(`layers-cli-${system}/package.json`)), program);
  } catch {
    fail(
      `the package layers-cli-${system}, which contains the command for this system, is not installed\n` +
        " help: If you installed from a registry, install again without --omit=optional.\n" +
        ` help: If you installed from a file, build that file again with the package for ${system} in target/dist.`,
    );
  }
}

const command = spawn(locate(), process.argv.slice(2), { stdio: "inherit" });
// Without this, `build --watch` and `edit` would keep running after this script is stopped.
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  process.on(signal, () => command.kill(signal));
}
command.on("error", (cause) => fail(`cannot start layers: ${cause.message}`));
command.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
