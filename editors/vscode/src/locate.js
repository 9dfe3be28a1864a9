// Finds the cclint program.
const os = require("node:os");
const path = require("node:path");
const vscode = require("vscode");
const which = require("which");

/** An untrusted workspace has no say: not by its settings (VS Code withholds them), its .venv or a relative path. */
function locate() {
  const open = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
  const trusted = vscode.workspace.isTrusted ? open : [];
  const named = vscode.workspace.getConfiguration("cclint").get("path").replace(/^~(?=[\\/])/, os.homedir());
  const folders = [
    ...trusted.map((folder) => path.join(folder, ".venv", process.platform === "win32" ? "Scripts" : "bin")),
    ...(process.env.PATH ?? "").split(path.delimiter),
    path.join(os.homedir(), ".local", "bin"),
  ];
  const candidates = /[\\/]/.test(named)
    ? [named, ...trusted.map((folder) => path.resolve(folder, named))]
    : folders.map((folder) => path.join(folder, named || "cclint"));
  return candidates
    .filter((candidate) => path.isAbsolute(candidate))
    .map((candidate) => which.sync(candidate, { nothrow: true }))
    .find(Boolean);
}

module.exports = { locate };
