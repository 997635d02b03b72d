/** What passes between the extension and a panel's page, beside the server's `queries`. */
import {
  AbstractMessageReader,
  AbstractMessageWriter,
  NotificationType,
  NotificationType0,
  type DataCallback,
  type Disposable,
  type Message,
} from "vscode-jsonrpc";
import type { About, Place, SourcePoint } from "./protocol";

/** What a panel is about. A new one is sent whenever its root has been analysed again. */
export interface Subject extends About {
  /** The URI of the root. */
  root: string;
  rootName: string;
}

/**
 * What a panel is asked to show: the statement at a place, on a recorded DAG if that is wanted, or
 * the table's row at an offset.
 */
export type Focus =
  { place: Place; takeKeyboard: boolean; recorded?: boolean } | { offset: number };

export const toPage = {
  subject: new NotificationType<Subject>("subject"),
  focus: new NotificationType<Focus>("focus"),
};

export const toHost = {
  ready: new NotificationType0("ready"),
  openSource: new NotificationType<SourcePoint>("openSource"),
  openRow: new NotificationType<{ offset: number }>("openRow"),
};

/** Carries JSON-RPC in from `postMessage`. */
export class PostReader extends AbstractMessageReader {
  constructor(readonly listen: (callback: DataCallback) => Disposable) {
    super();
  }
}

/** Carries JSON-RPC out through `postMessage`. */
export class PostWriter extends AbstractMessageWriter {
  constructor(private readonly port: { postMessage(message: unknown): unknown }) {
    super();
  }

  async write(message: Message): Promise<void> {
    await this.port.postMessage(message);
  }

  end(): void {
    // The port belongs to the webview, and ends with it.
  }
}
