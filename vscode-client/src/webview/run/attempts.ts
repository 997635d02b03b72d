import type { LogEvent } from "../../protocol";

/** The part of a log that is about one node. */
export interface Attempt {
  title: string;
  events: LogEvent[];
  failed: boolean;
}

/** Cuts a log at each new node. A pasted excerpt may begin in the middle of one. */
export function attemptsOf(events: LogEvent[]): Attempt[] {
  const attempts: Attempt[] = [];
  for (const event of events) {
    const starts = event.kind === "start";
    let attempt = attempts.at(-1);
    if (starts || !attempt) {
      const title = starts ? event.text.replace(/^.*?root node:?\s*/, "") : "";
      attempt = { title: title || `From line ${event.line}`, events: [], failed: false };
      attempts.push(attempt);
    }
    if (!starts) attempt.events.push(event);
    attempt.failed ||= event.kind === "unselected";
  }
  return attempts;
}
