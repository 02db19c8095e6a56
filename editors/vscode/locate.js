// Finds the command to start. Windows would look for a bare name in the open folder first.

const fs = require("node:fs");
const path = require("node:path");

/**
 * @param {string} file
 * @param {string} folder
 */
function isInside(file, folder) {
  const way = path.relative(fs.existsSync(folder) ? fs.realpathSync(folder) : folder, fs.realpathSync(file));
  return way.split(path.sep)[0] !== ".." && !path.isAbsolute(way);
}

/**
 * The absolute path of `command`, which is one already or else a name to look for in `searchPath`.
 * @param {string} command
 * @param {string} searchPath
 * @param {string[]} untrusted Folders that it must not be in.
 * @returns {string | undefined}
 */
exports.locate = (command, searchPath, untrusted) => {
  const name = process.platform === "win32" && !path.extname(command) ? `${command}.exe` : command;
  const folders = name === path.basename(name) ? searchPath.split(path.delimiter) : [""];
  return folders
    .map((folder) => path.join(folder, name))
    .filter((file) => path.isAbsolute(file) && fs.existsSync(file) && fs.statSync(file).isFile())
    .find((file) => !untrusted.some((folder) => isInside(file, folder)));
};
