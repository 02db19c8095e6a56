#!/usr/bin/env node
// Starts the `layers` command, which npm installs from this system's own package.

const { spawn } = require("node:child_process");
const { constants } = require("node:os");
const { dirname, join } = require("node:path");

const COULD_NOT_RUN = 2;
const name = `layers-cli-${process.platform}-${process.arch}`;

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(COULD_NOT_RUN);
}

/** @returns {string} */
function locate() {
  try {
    return join(
      dirname(require.resolve(`${name}/package.json`)),
      process.platform === "win32" ? "layers.exe" : "layers",
    );
  } catch {
    fail(
      `the package ${name}, which holds the command for this system, is not installed\n` +
        " help: Install again without --omit=optional. If this system has no such package, install `layers` with Cargo.",
    );
  }
}

const command = spawn(locate(), process.argv.slice(2), { stdio: "inherit" });
// Or else `build --watch` and `edit` would outlive whatever stops this script.
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  process.on(signal, () => command.kill(signal));
}
command.on("error", (cause) => fail(`cannot start layers: ${cause.message}`));
command.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
