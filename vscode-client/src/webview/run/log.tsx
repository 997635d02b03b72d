import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Subject } from "../../channel";
import { queries, type LogEvent } from "../../protocol";
import { count } from "../../text";
import { useQuery } from "../host";
import { useSaved } from "../saved";
import { Code, FindField, Notice, OffsetLink, PatternLine, Progress, SourceLink } from "../widgets";
import { Entry } from "./controls";
import { attemptsIn, filtered, functionsOf, type Attempt, type LoggedFunction } from "./attempts";

/** Groups and nodes start open while there are no more than this. */
const FEW = 3;

/** Resolves each index in a log of llc to its row and its pattern. */
export function LogResolver({ subject }: { subject: Subject }) {
  const [draft, setDraft] = useSaved("log", "");
  const [request, setRequest] = useSaved<{ log: string } | undefined>("resolved", undefined);
  const { value: trace, params, error, busy } = useQuery(queries.trace, subject, request);
  const [filter, setFilter] = useSaved("filter", "");
  const [withIdle, setWithIdle] = useSaved("idle", false);
  const all = useMemo(() => functionsOf(trace?.events ?? []), [trace]);
  const shown = useMemo(() => filtered(all, filter, withIdle), [all, filter, withIdle]);
  const idle = attemptsIn(all).filter((attempt) => attempt.events.length === 0).length;
  const nodes = attemptsIn(shown).length;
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
      {all.length > 0 && (
        <div class="bar">
          <FindField
            label="Filter the log"
            placeholder="Function, block, node or instruction"
            text={filter}
            onInput={setFilter}
          />
          <span class="muted">{count(nodes, "node")}</span>
          {idle > 0 && (
            <label>
              <input type="checkbox" checked={withIdle} onChange={() => setWithIdle(!withIdle)} />
              Show {idle} that needed no match
            </label>
          )}
        </div>
      )}
      <section key={params} aria-label="Resolved log">
        {shown.map((each, index) => (
          <FunctionDetails
            key={[index, each.name, filter].join()}
            logged={each}
            startOpen={shown.length <= FEW}
            openNodes={nodes <= FEW}
          />
        ))}
      </section>
    </>
  );
}

interface FoldProps {
  class: string;
  startOpen: boolean;
  summary: ComponentChildren;
  content: () => ComponentChildren;
}

/** A log may have thousands of nodes, so the content is drawn only while it is open. */
function Fold({ class: look, startOpen, summary, content }: FoldProps) {
  const [open, setOpen] = useState(startOpen);
  return (
    <details class={look} open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && content()}
    </details>
  );
}

function FunctionDetails(props: {
  logged: LoggedFunction;
  startOpen: boolean;
  openNodes: boolean;
}) {
  const { logged, startOpen, openNodes } = props;
  const attempts = attemptsIn([logged]);
  const failed = attempts.some((attempt) => attempt.failed);
  return (
    <Fold
      class="function"
      startOpen={startOpen || failed}
      summary={
        <>
          <b>{logged.name || "Unnamed function"}</b>{" "}
          <span class="muted">{count(attempts.length, "node")}</span>
          {failed && <b class="failed"> Cannot select</b>}
        </>
      }
      content={() =>
        logged.blocks.map((block) => (
          <>
            {block.name && <h4>{block.name}</h4>}
            {block.attempts.map((attempt) => (
              <AttemptDetails
                key={attempt}
                attempt={attempt}
                startOpen={attempt.failed || openNodes}
              />
            ))}
          </>
        ))
      }
    />
  );
}

function AttemptDetails({ attempt, startOpen }: { attempt: Attempt; startOpen: boolean }) {
  const { title, events, failed, winner } = attempt;
  return (
    <Fold
      class="attempt"
      startOpen={startOpen}
      summary={
        <>
          {failed && <b class="failed">Cannot select </b>}
          <Code text={title} />
          {winner && (
            <p class="winner">
              → <Code text={winner.result} /> <SourceLink to={winner.location} />
            </p>
          )}
        </>
      }
      content={() => (
        <ol>
          {events.map((event) => (
            <EventItem event={event} />
          ))}
        </ol>
      )}
    />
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
