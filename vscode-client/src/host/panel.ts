import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { createMessageConnection, type MessageConnection } from "vscode-jsonrpc/node";
import { PostReader, PostWriter, toHost, toPage, type Focus } from "../channel";
import { queries, type About, type SourcePoint } from "../protocol";
import { fileName } from "../text";
import { pageHtml } from "./page";
import type { Server } from "./server";

export interface PanelOptions {
  /** Names the page's bundle. */
  name: string;
  assets: vscode.Uri;
  openSource(point: SourcePoint): void;
  openRow(about: About, offset: number): void;
}

/** One open webview. It passes its page's queries on, and tells it when their answers change. */
export class Panel {
  private readonly page: MessageConnection;
  private wanted: Focus | undefined;
  private ready = false;
  /** Identifies the analysis that the page was last told of. */
  private told: string | undefined;
  private syncs = 0;

  constructor(
    readonly view: vscode.WebviewPanel,
    private readonly server: Server,
    private about: About,
    options: PanelOptions,
  ) {
    load(view.webview, options);
    const { webview } = this.view;
    this.page = createMessageConnection(
      new PostReader((callback) => webview.onDidReceiveMessage(callback)),
      new PostWriter(webview),
    );
    for (const { method } of Object.values(queries)) {
      this.page.onRequest(method, (params: object, token: vscode.CancellationToken) =>
        server.request(method, params, token),
      );
    }
    this.page.onNotification(toHost.openSource, (point) => options.openSource(point));
    this.page.onNotification(toHost.openRow, ({ offset }) => options.openRow(this.about, offset));
    // A page loads again when it moves to another window.
    this.page.onNotification(toHost.ready, () => {
      this.ready = true;
      this.told = undefined;
      void this.sync();
    });
    this.page.listen();
    const following = server.onDidChange(() => this.sync());
    this.view.onDidDispose(() => {
      this.ready = false;
      following.dispose();
      this.page.dispose();
    });
  }

  /** Turns the panel to a document's root and, if given, to something in it. */
  show({ textDocument }: About, focus?: Focus): void {
    this.about = { textDocument };
    this.wanted = focus;
    void this.sync();
  }

  private async sync(): Promise<void> {
    const turn = ++this.syncs;
    const { textDocument } = this.about;
    const status = (await this.server.statusOf(textDocument.uri))?.status;
    if (turn !== this.syncs || !this.ready) return;
    const analysis = [
      this.server.starts,
      textDocument.uri,
      status?.root,
      status?.generation,
    ].join();
    if (analysis !== this.told) {
      this.told = analysis;
      const root = status?.root ?? textDocument.uri;
      const rootName = fileName(root);
      void this.page.sendNotification(toPage.subject, { textDocument, root, rootName });
    }
    if (this.wanted) {
      void this.page.sendNotification(toPage.focus, this.wanted);
      this.wanted = undefined;
    }
  }
}

function load(webview: vscode.Webview, { name, assets }: PanelOptions): void {
  webview.options = { enableScripts: true, localResourceRoots: [assets] };
  const asset = (type: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(assets, `${name}.${type}`)).toString();
  webview.html = pageHtml(
    { origin: webview.cspSource, script: asset("js"), style: asset("css") },
    randomUUID(),
  );
}
