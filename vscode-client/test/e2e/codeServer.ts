import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import * as path from "node:path";
import { promisify } from "node:util";
import { CHECKOUT, installed, write } from "./sandbox";

const SETTINGS = {
  "workbench.colorTheme": "Dark Modern",
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "security.workspace.trust.startupPrompt": "never",
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.inlayHints.enabled": "off",
  "editor.stickyScroll.enabled": false,
  "editor.fontSize": 13,
  "files.autoSave": "off",
  "git.enabled": false,
  "workbench.reduceMotion": "on",
  "editor.cursorBlinking": "solid",
  "tdlens.java.options": ["-XX:TieredStopAtLevel=1"],
};

export interface CodeServer {
  url: string;
  stop(): Promise<void>;
}

/** Installs the .vsix in a fresh VS Code under a folder, and serves that on the loopback address. */
export async function startCodeServer(folder: string, trusted: boolean): Promise<CodeServer> {
  const node = installed("bin/node");
  const data = path.join(folder, "data");
  const args = [
    installed("share/code-server/out/node/entry.js"),
    `--config=${path.join(folder, "config.yaml")}`,
    `--user-data-dir=${data}`,
    `--extensions-dir=${path.join(folder, "extensions")}`,
    "--disable-telemetry",
    "--disable-update-check",
  ];
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_DATA_HOME: data };
  const vsix = path.join(CHECKOUT, "vscode-client/target/tdlens.vsix");
  await write(path.join(data, "User/settings.json"), SETTINGS);
  await promisify(execFile)(node, [...args, "--install-extension", vsix], { env, cwd: folder });

  args.push("--bind-addr=127.0.0.1:0", "--auth=none", "--disable-proxy");
  if (trusted) args.push("--disable-workspace-trust");
  // In a process group of its own, so that the extension host and Java end with it.
  const server = spawn(node, args, { env, cwd: folder, detached: true });
  await once(server, "spawn");
  const ended = once(server, "exit");
  const url = await new Promise<string>((resolve, reject) => {
    let log = "";
    const read = (chunk: Buffer) => {
      log += chunk.toString();
      const address = /listening on (http:\S+)\s/.exec(log)?.[1];
      if (address) resolve(address);
    };
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    void ended.then(() => reject(new Error(`code-server ended early:\n${log}`)));
  });
  return {
    url,
    async stop() {
      process.kill(-Number(server.pid), "SIGKILL");
      await ended;
    },
  };
}
