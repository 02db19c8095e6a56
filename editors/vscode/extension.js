// Starts `layers lsp` when the first layer file is opened. All else is the server's work.

const { execFile } = require("node:child_process");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const documentSelector = [{ scheme: "file", pattern: "**/{layers.toml,*.layers.toml}" }];

/** @param {vscode.ExtensionContext} context */
function start(context) {
  const command = vscode.workspace.getConfiguration("layers").get("path", "layers");
  execFile(command, ["lsp", "--help"], (error) => {
    if (error) {
      vscode.window.showErrorMessage(
        `"${command} lsp" did not run. Install it from its wheel with "pipx install", or from a clone with ` +
          '"cargo install --path layers-cli", or give its place in the setting layers.path. Then reload the window.',
      );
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
