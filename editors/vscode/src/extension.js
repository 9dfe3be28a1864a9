// Starts `cclint server`, and shows the start-up tokens that it reports.
const os = require("node:os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { locate } = require("./locate");

const NOT_FOUND =
  "cclint was not found. Install it by running `pipx install .` in a clone of its repository, or set `cclint.path`.";

let client;
let status;
let tokensByRoot = {};
let starting = Promise.resolve();

function activate(context) {
  status = vscode.window.createStatusBarItem("cclint.tokens", vscode.StatusBarAlignment.Right);
  status.name = "Claude Code start-up tokens";
  status.tooltip = "Estimated tokens that this configuration adds to every request. `cclint context` lists them.";
  const restart = () => (starting = starting.then(start, start));
  context.subscriptions.push(
    status,
    vscode.commands.registerCommand("cclint.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("cclint") && restart()),
    vscode.window.onDidChangeActiveTextEditor(showTokens),
  );
  return restart();
}

async function start() {
  await deactivate();
  const command = locate();
  if (!command) {
    vscode.window.showErrorMessage(NOT_FOUND, "Open settings").then((chosen) => {
      if (chosen) vscode.commands.executeCommand("workbench.action.openSettings", "cclint.path");
    });
    return;
  }
  client = new LanguageClient(
    "cclint",
    // Not in the workspace: Windows looks for programs, git among them, in the current folder first.
    { command, args: ["server"], options: { cwd: os.homedir() } },
    {
      documentSelector: [{ scheme: "file", pattern: "**/*.{md,mdc,json,sh,bash,py,js,mjs,cjs,ts}" }],
      initializationOptions: { user: vscode.workspace.getConfiguration("cclint").get("user") },
    },
  );
  client.onNotification("cclint/startupTokens", (reported) => {
    tokensByRoot = reported;
    showTokens();
  });
  await client.start();
}

function showTokens() {
  const active = vscode.window.activeTextEditor?.document.uri.path ?? "";
  const roots = Object.keys(tokensByRoot);
  const root = roots.findLast((uri) => active.startsWith(`${vscode.Uri.parse(uri).path}/`)) ?? roots[0];
  if (root === undefined) return status.hide();
  status.text = `$(pulse) ${tokensByRoot[root].toLocaleString("en")} tokens at start`;
  status.show();
}

async function deactivate() {
  if (client?.isRunning()) await client.dispose();
  client = undefined;
  tokensByRoot = {};
  showTokens();
}

module.exports = { activate, deactivate };
