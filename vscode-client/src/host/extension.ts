import * as vscode from "vscode";
import type { About, Place } from "../protocol";
import { linkCppToDefs } from "./cpp";
import { showImpact } from "./impact";
import { Panels } from "./panels";
import { Server } from "./server";
import { showMenu, showStatus, switchRoot } from "./status";

/** The settings that are part of the server's command line. */
const LAUNCH_SETTINGS = ["java", "server", "includes", "macros", "llvm"];

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = new Server(context.asAbsolutePath("dist"));
  running = server;
  server.restart();
  const panels = new Panels(server, vscode.Uri.joinPath(context.extensionUri, "dist", "pages"));
  const { registerCommand } = vscode.commands;
  context.subscriptions.push(
    showStatus(server),
    showImpact(server),
    linkCppToDefs(server),
    ...panels.restoreOnReload(),
    registerCommand("tdlens.showTable", () => panels.showAt("table")),
    registerCommand("tdlens.showRun", () => panels.showAt("run")),
    // The server's code lenses name these three.
    registerCommand("tdlens.showRowsInPanel", (place: Place) => panels.showAt("table", place)),
    registerCommand("tdlens.runPatternInPanel", (place: Place) => panels.showAt("run", place)),
    registerCommand("tdlens.runExampleInPanel", (place: Place) => panels.showExample(place)),
    // Its hovers name this one.
    registerCommand("tdlens.showOffset", (at: About & { offset: number }) =>
      panels.showRow(at, at.offset),
    ),
    vscode.window.onDidChangeTextEditorSelection((change) => panels.followCursor(change)),
    registerCommand("tdlens.showMenu", showMenu),
    registerCommand("tdlens.switchRoot", () => switchRoot(server)),
    registerCommand("tdlens.showLog", () => server.log.show()),
    registerCommand("tdlens.restart", () => server.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (LAUNCH_SETTINGS.some((name) => change.affectsConfiguration(`tdlens.${name}`))) {
        server.restart();
      }
    }),
  );
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
