import * as vscode from "vscode";
import { impact as request, type Impact } from "../protocol";
import { messageOf } from "../text";
import { itemsOf, type ImpactItem } from "./impactItems";
import { activePlace } from "./places";
import type { Server } from "./server";

const VIEW = "tdlens.impact";

/** The code of a refusal, as against that of a request which an edit has overtaken. */
const REQUEST_FAILED = -32803;

/** Lists the recorded functions that the edits to the active file's root would change. */
export function showImpact(server: Server): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  let items: ImpactItem[] = [];
  const view = vscode.window.createTreeView<ImpactItem>(VIEW, {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: (item) => (item ? (item.children ?? []) : items),
      getTreeItem: treeItemOf,
    },
  });
  let asking: vscode.CancellationTokenSource | undefined;

  function show(message: string | undefined, found: ImpactItem[]): void {
    void vscode.commands.executeCommand("setContext", "tdlens.hasRecording", message !== undefined);
    view.message = message ?? "";
    // An unchanged list keeps what the user has opened.
    if (JSON.stringify(found) === JSON.stringify(items)) return;
    items = found;
    changed.fire();
  }

  async function update(): Promise<void> {
    // The list stays while the user looks at a test or at a panel.
    const textDocument = activePlace()?.textDocument;
    if (!textDocument || server.failure !== undefined) return;
    asking?.cancel();
    const { token } = (asking = new vscode.CancellationTokenSource());
    try {
      const impact = await server.request<Impact | null>(request.method, { textDocument }, token);
      if (!token.isCancellationRequested) show(impact?.summary, impact ? itemsOf(impact) : []);
    } catch (error) {
      const refused = (error as { code?: number }).code === REQUEST_FAILED;
      if (refused && !token.isCancellationRequested) show(messageOf(error), []);
    }
  }

  return vscode.Disposable.from(
    view,
    changed,
    server.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    // The recording may have been made again in a terminal.
    vscode.window.onDidChangeWindowState(update),
  );
}

function treeItemOf({ label, description, tooltip, icon, place, children }: ImpactItem) {
  const { Collapsed, None } = vscode.TreeItemCollapsibleState;
  const item = new vscode.TreeItem(label, children ? Collapsed : None);
  item.description = description ?? "";
  item.tooltip = tooltip ?? [label, description].join(" ");
  if (icon) item.iconPath = new vscode.ThemeIcon(icon);
  if (place) {
    const start = new vscode.Position(place.line - 1, place.column - 1);
    item.command = {
      title: "Go to the Pattern",
      command: "vscode.open",
      arguments: [vscode.Uri.parse(place.file), { selection: new vscode.Range(start, start) }],
    };
  }
  return item;
}
