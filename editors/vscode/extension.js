// Starts `layers lsp` when the first layer file is opened. All else is the server's work.

const { execFile } = require("node:child_process");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { locate } = require("./locate");

// A pattern cannot ignore letter case in any other way.
const anyCase = "layers.toml".replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
const documentSelector = [anyCase, `*.${anyCase}`].map((name) => ({ scheme: "file", pattern: `**/${name}` }));

/** @param {string} wanted */
function sayItDidNotRun(wanted) {
  vscode.window.showErrorMessage(
    `"${wanted} lsp" did not run. Install layers from its wheel with "pipx install", or from a clone with ` +
      '"cargo install --path layers-cli", or give its full path in the setting layers.path. Then reload the window. ' +
      "The extension never runs a program that is inside an untrusted workspace.",
  );
}

/** @param {vscode.ExtensionContext} context */
function start(context) {
  const { isTrusted, workspaceFolders = [] } = vscode.workspace;
  const wanted = vscode.workspace.getConfiguration("layers").get("path", "layers");
  const untrusted = isTrusted ? [] : workspaceFolders.map((folder) => folder.uri.fsPath);
  const command = locate(wanted, process.env.PATH ?? "", untrusted);
  if (command === undefined) {
    sayItDidNotRun(wanted);
    return;
  }
  execFile(command, ["lsp", "--help"], (error) => {
    if (error) {
      sayItDidNotRun(wanted);
      return;
    }
    const client = new LanguageClient("layers", { command, args: ["lsp"] }, { documentSelector });
    context.subscriptions.push(client);
    client.start();
  });
}

/** @param {vscode.ExtensionContext} context */
exports.activate = (context) => {
  /** @param {vscode.TextDocument} document */
  const isLayerFile = (document) => vscode.languages.match(documentSelector, document) > 0;
  if (vscode.workspace.textDocuments.some(isLayerFile)) {
    start(context);
    return;
  }
  const waiting = vscode.workspace.onDidOpenTextDocument((document) => {
    if (!isLayerFile(document)) return;
    waiting.dispose();
    start(context);
  });
  context.subscriptions.push(waiting);
};
