import * as vscode from "vscode";
import { Server } from "./server";
import { showMenu, showStatus, switchRoot } from "./status";

/** The settings that are part of the server's command line. */
const LAUNCH_SETTINGS = ["java", "server", "includes", "macros", "llvm"];

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = new Server(context.asAbsolutePath("dist"));
  running = server;
  server.restart();
  const { registerCommand } = vscode.commands;
  context.subscriptions.push(
    showStatus(server),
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
