import { useMemo, useState } from "preact/hooks";
import type { Subject } from "../../channel";
import { queries, type LogEvent } from "../../protocol";
import { count } from "../../text";
import { useQuery } from "../host";
import { Code, Notice, OffsetLink, PatternLine, Progress } from "../widgets";
import { Entry } from "./controls";
import { attemptsOf, type Attempt } from "./attempts";

/** Resolves each index in a log of llc to its row and its pattern. */
export function LogResolver({ subject }: { subject: Subject }) {
  const [draft, setDraft] = useState("");
  const [request, setRequest] = useState<{ log: string }>();
  const { value: trace, params, error, busy } = useQuery(queries.trace, subject, request);
  const attempts = useMemo(() => attemptsOf(trace?.events ?? []), [trace]);
  return (
    <>
      <Progress busy={busy} />
      <Entry
        label="Log"
        placeholder="Paste the output of llc -debug-only=isel"
        action="Resolve"
        text={draft}
        onInput={setDraft}
        onSubmit={() => draft.trim() && setRequest({ log: draft })}
      />
      {error !== undefined && <Notice level="error">{error}</Notice>}
      {trace?.warning !== undefined && <Notice level="warning">{trace.warning}</Notice>}
      {trace?.events.length === 0 && (
        <Notice level="warning">
          No line of this log is about the matcher table. Only an llc built with assertions prints
          them.
        </Notice>
      )}
      <section key={params} aria-label="Resolved log">
        {attempts.map((attempt) => (
          <AttemptDetails attempt={attempt} startOpen={attempt.failed || attempts.length <= 3} />
        ))}
      </section>
    </>
  );
}

/** A log may have thousands of nodes, so a node's lines are drawn only while it is open. */
function AttemptDetails({ attempt, startOpen }: { attempt: Attempt; startOpen: boolean }) {
  const [open, setOpen] = useState(startOpen);
  return (
    <details class="attempt" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {attempt.failed && <b class="failed">Cannot select </b>}
        <Code text={attempt.title} />
      </summary>
      {open && (
        <ol>
          {attempt.events.map((event) => (
            <EventItem event={event} />
          ))}
        </ol>
      )}
    </details>
  );
}

function EventItem({ event: { kind, text, row, pattern, patternCount = 0 } }: { event: LogEvent }) {
  return (
    <li class={`event-${kind}`}>
      <p class="muted">{text}</p>
      {row && (
        <p>
          <OffsetLink offset={row.offset} /> <Code text={row.code} /> {row.meaning}
        </p>
      )}
      {pattern && (
        <p>
          <PatternLine pattern={pattern} />
          {patternCount > 1 && (
            <span class="muted"> and {count(patternCount - 1, "other pattern")}</span>
          )}
        </p>
      )}
    </li>
  );
}
