import * as vscode from "vscode";
import { fileName } from "../text";
import { activePlace } from "./places";
import type { Server } from "./server";
import { describeRoot, describeServer } from "./statusText";

/** Shows the active file's root, LLVM release and progress in the status bar. */
export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 200);
  item.name = "tdlens";
  item.command = "tdlens.showMenu";
  item.text = describeServer(undefined).text;
  let updates = 0;

  async function update(): Promise<void> {
    const turn = ++updates;
    const place = activePlace();
    if (!place) {
      item.hide();
      return;
    }
    item.show();
    const status = await server.statusOf(place.textDocument.uri);
    if (turn !== updates) return;
    const { text, tooltip, failed } = status
      ? describeRoot(status)
      : describeServer(server.failure);
    item.text = text;
    item.tooltip = tooltip;
    item.backgroundColor = failed
      ? new vscode.ThemeColor("statusBarItem.errorBackground")
      : undefined;
  }

  void update();
  return vscode.Disposable.from(
    item,
    server.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    // A change of language reopens the document.
    vscode.workspace.onDidOpenTextDocument(update),
  );
}

/** The menu behind the status item. */
export async function showMenu(): Promise<void> {
  const choice = await vscode.window.showQuickPick(
    [
      { label: "$(root-folder) Switch Root", command: "tdlens.switchRoot" },
      { label: "$(list-tree) Show Matcher Table", command: "tdlens.showTable" },
      { label: "$(play) Run Instruction Selection", command: "tdlens.showRun" },
      { label: "$(output) Show Log", command: "tdlens.showLog" },
      { label: "$(debug-restart) Restart Server", command: "tdlens.restart" },
    ],
    { title: "tdlens" },
  );
  if (choice) await vscode.commands.executeCommand(choice.command);
}

/** Lets the user choose among the roots that include the active file. */
export async function switchRoot(server: Server): Promise<void> {
  const textDocument = activePlace()?.textDocument;
  const found = textDocument && (await server.statusOf(textDocument.uri));
  if (!found) {
    await vscode.window.showInformationMessage(server.failure ?? "Open a TableGen file first.");
    return;
  }
  const current = found.status.root;
  const choice = await vscode.window.showQuickPick(
    [...new Set([current, ...found.roots])].map((root) => ({
      root,
      label: fileName(root),
      description: root === current ? "current" : "",
      detail: vscode.workspace.asRelativePath(vscode.Uri.parse(root)),
    })),
    { title: `Analyse ${fileName(textDocument.uri)} as part of` },
  );
  if (choice && choice.root !== current) {
    await vscode.commands.executeCommand("tdlens.useRoot", { textDocument, root: choice.root });
  }
}
