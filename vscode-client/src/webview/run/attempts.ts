import type { LogEvent, Pattern } from "../../protocol";

/** The part of a log that is about one node. */
export interface Attempt {
  title: string;
  events: LogEvent[];
  failed: boolean;
  winner?: Pattern;
}

export interface Block {
  name: string;
  attempts: Attempt[];
}

export interface LoggedFunction {
  name: string;
  blocks: Block[];
}

/** Cuts a log at each function, block and node. An excerpt may begin in the middle of any. */
export function functionsOf(events: LogEvent[]): LoggedFunction[] {
  const functions: LoggedFunction[] = [];
  let attempt: Attempt | undefined;
  for (const event of events) {
    const starts = event.kind === "start";
    if (starts || !attempt) {
      const title = starts ? event.text.replace(/^.*?root node:?\s*/, "") : "";
      attempt = { title: title || `From line ${event.line}`, events: [], failed: false };
      const { blocks } = lastOrNew(functions, { name: event.function ?? "", blocks: [] });
      lastOrNew(blocks, { name: event.block ?? "", attempts: [] }).attempts.push(attempt);
    }
    if (!starts) attempt.events.push(event);
    if (event.byCpp) attempt.events.push({ ...event, text: "Selected by the backend's C++" });
    if (event.kind === "selected") attempt.winner = event.pattern;
    attempt.failed ||= event.kind === "unselected";
  }
  return functions;
}

function lastOrNew<T extends { name: string }>(groups: T[], fresh: T): T {
  const last = groups.at(-1);
  if (last?.name === fresh.name) return last;
  groups.push(fresh);
  return fresh;
}

export function attemptsIn(functions: LoggedFunction[]): Attempt[] {
  return functions.flatMap(({ blocks }) => blocks.flatMap((block) => block.attempts));
}

/** The nodes that have each word of a filter, in their groups. Idle ones never met the table. */
export function filtered(all: LoggedFunction[], filter: string, idle: boolean): LoggedFunction[] {
  const words = filter.toLowerCase().split(/\s+/);
  const fits = (place: string, { title, events, failed, winner }: Attempt) => {
    const parts = [place, title, winner?.source, winner?.result, failed && "cannot select"];
    const text = parts.filter(Boolean).join(" ").toLowerCase();
    return (idle || events.length > 0) && words.every((word) => text.includes(word));
  };
  return all
    .map(({ name, blocks }) => ({
      name,
      blocks: blocks
        .map((block) => ({
          name: block.name,
          attempts: block.attempts.filter((each) => fits(`${name} ${block.name}`, each)),
        }))
        .filter((block) => block.attempts.length > 0),
    }))
    .filter(({ blocks }) => blocks.length > 0);
}
