/** A page's connection to the extension, and through it to the server. */
import { render, type FunctionComponent } from "preact";
import { useEffect, useState } from "preact/hooks";
import {
  CancellationTokenSource,
  createMessageConnection,
  type Message,
  type RequestType,
} from "vscode-jsonrpc/browser";
import { PostReader, PostWriter, toHost, toPage, type Focus, type Subject } from "../channel";
import type { About } from "../protocol";
import { messageOf } from "../text";
import { save, webview } from "./saved";

export const host = createMessageConnection(
  new PostReader((callback) => {
    const listener = (event: MessageEvent<Message>) => callback(event.data);
    addEventListener("message", listener);
    return { dispose: () => removeEventListener("message", listener) };
  }),
  new PostWriter(webview),
);

export interface PageProps {
  subject: Subject;
  focus: Focus | undefined;
}

/** Draws a page, and again whenever the extension gives it a new subject or focus. */
export function mount(Page: FunctionComponent<PageProps>): void {
  let subject: Subject | undefined;
  let focus: Focus | undefined;
  const draw = () => {
    const main = document.querySelector("main");
    if (main && subject) render(<Page subject={subject} focus={focus} />, main);
  };
  host.onNotification(toPage.subject, (next) => {
    // An offset is of one root, and a place of one document.
    const stale =
      focus && "place" in focus
        ? focus.place.textDocument.uri !== next.textDocument.uri
        : subject?.root !== next.root;
    if (stale) focus = undefined;
    subject = next;
    save("about", { textDocument: next.textDocument });
    draw();
  });
  host.onNotification(toPage.focus, (next) => {
    focus = next;
    draw();
  });
  host.listen();
  void host.sendNotification(toHost.ready);
}

/** The last answer to a query. It stays, marked `busy`, until the next, unless the root changes. */
export interface Answer<Params, Result> {
  /** What `value` answers. */
  subject?: Subject;
  params?: Params;
  value?: Result;
  error?: string;
  busy: boolean;
}

/**
 * Asks the server, and again when the subject or the identity of `params` changes. A query that is
 * no longer wanted is cancelled. Without `params` nothing is asked.
 */
export function useQuery<Params extends object, Result>(
  type: RequestType<About & Params, Result, void>,
  subject: Subject,
  params: Params | undefined,
): Answer<Params, Result> {
  const [answer, setAnswer] = useState<Answer<Params, Result>>({ busy: false });
  useEffect(() => {
    if (!params) {
      setAnswer({ busy: false });
      return undefined;
    }
    const cancellation = new CancellationTokenSource();
    const { token } = cancellation;
    const settle = (outcome: { value: Result } | { error: string }) => {
      if (!token.isCancellationRequested) setAnswer({ ...outcome, subject, params, busy: false });
    };
    setAnswer((last) => ({ ...last, busy: true }));
    host
      .sendRequest<Result>(type.method, { textDocument: subject.textDocument, ...params }, token)
      .then(
        (value) => settle({ value }),
        (error: unknown) => settle({ error: messageOf(error) }),
      );
    return () => cancellation.cancel();
  }, [type, subject, params]);
  return answer.subject && answer.subject.root !== subject.root ? { busy: true } : answer;
}
