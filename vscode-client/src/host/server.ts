import { homedir } from "node:os";
import * as vscode from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";
import * as protocol from "../protocol";
import { messageOf } from "../text";
import { checkOptions, findJava, JavaOptionsError, NoJavaError, OLDEST_JAVA } from "./java";
import { serverArguments, serverEnvironment, type Settings } from "./launch";

export const DOCUMENTS = [
  { language: "tablegen", scheme: "file" },
  { language: "tablegen", scheme: "untitled" },
];

/** The only commands that a link in a hover may run. */
const HOVER_COMMANDS = ["tdlens.showOffset", "tdlens.runPatternInPanel"];

const JAVA_DOWNLOADS = "https://adoptium.net/temurin/releases/";

/** The language server's process, which can be started again with other settings. */
export class Server {
  readonly log = vscode.window.createOutputChannel("tdlens", { log: true });
  private readonly changes = new vscode.EventEmitter<void>();
  /** Fires when the server starts or stops, and when the status of any root changes. */
  readonly onDidChange = this.changes.event;
  /** Counts starts, since a new server counts its generations from the beginning. */
  starts = 0;
  /** Why the server is not running, unless it is starting. */
  failure: string | undefined;
  private client: Promise<LanguageClient | undefined> = Promise.resolve(undefined);

  constructor(private readonly bundled: string) {}

  restart(): void {
    this.client = this.stop().then(() =>
      this.start().catch((error: unknown) => {
        this.setFailure(messageOf(error));
        void this.report(error);
        return undefined;
      }),
    );
  }

  async stop(): Promise<void> {
    const client = await this.client;
    // The client ends a process that does not answer, and then rejects.
    await client?.dispose().catch((error: unknown) => this.log.warn(messageOf(error)));
  }

  async request<Result>(method: string, params: object, token?: vscode.CancellationToken) {
    const client = await this.client;
    if (!client) throw new Error(this.failure);
    return client.sendRequest<Result>(method, params, ...(token ? [token] : []));
  }

  /** A document's root and its state, or nothing while the server cannot tell. */
  async statusOf(uri: string): Promise<protocol.DocumentStatus | undefined> {
    const params: protocol.About = { textDocument: { uri } };
    return this.request<protocol.DocumentStatus | null>(protocol.status.method, params).then(
      (status) => status ?? undefined,
      () => undefined,
    );
  }

  private async start(): Promise<LanguageClient> {
    this.setFailure(undefined);
    // VS Code leaves out the restricted settings of a workspace that is not trusted.
    const settings = vscode.workspace.getConfiguration("tdlens") as vscode.WorkspaceConfiguration &
      Settings;
    const workspace = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
    const command = await findJava(settings.java.home, process.env);
    // Outside the workspace, so that no relative path in a user's setting can lead into it.
    const options = { cwd: homedir(), env: serverEnvironment(process.env) };
    await checkOptions(command, settings.java.options, options);
    const client = new LanguageClient(
      "tdlens",
      { command, args: serverArguments(settings, this.bundled, workspace, options.env), options },
      {
        documentSelector: DOCUMENTS,
        outputChannel: this.log,
        initializationOptions: { panels: true },
        markdown: { isTrusted: { enabledCommands: HOVER_COMMANDS } },
      },
    );
    client.onNotification(protocol.statusChanged.method, ({ state }: protocol.RootStatus) => {
      // Listeners ask for a document's status, which would wake a root that has just gone to sleep.
      if (state !== "asleep") this.changes.fire();
    });
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) this.starts++;
      this.setFailure(newState === State.Stopped ? "The language server has stopped." : undefined);
    });
    await client.start();
    return client;
  }

  private setFailure(failure: string | undefined): void {
    this.failure = failure;
    this.changes.fire();
  }

  private async report(error: unknown): Promise<void> {
    this.log.error(messageOf(error));
    if (error instanceof JavaOptionsError) void vscode.window.showErrorMessage(error.message);
    // The language client reports its own failures.
    if (!(error instanceof NoJavaError)) return;
    const download = `Get Java ${OLDEST_JAVA}+`;
    const choice = await vscode.window.showErrorMessage(error.message, download, "Open Settings");
    if (choice === download) {
      await vscode.env.openExternal(vscode.Uri.parse(JAVA_DOWNLOADS));
    } else if (choice) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "tdlens.java.home");
    }
  }
}
