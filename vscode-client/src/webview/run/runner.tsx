import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { queries, type Place, type Run, type RunInput } from "../../protocol";
import { useQuery, type PageProps } from "../host";
import { Notice, Progress, SourceLink } from "../widgets";
import { Assumptions, Entry, Features } from "./controls";
import { isDump } from "./frames";
import { Stepper } from "./stepper";

/** Runs a DAG, and again after each edit to the backend. */
export function Runner({ subject, focus }: PageProps) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [draft, setDraft] = useState("");
  const [input, setInput] = useState<RunInput>({ dag: "", features: [], assume: {} });
  const change = (part: Partial<RunInput>) => {
    // Assumptions are about one DAG's nodes.
    const assume = draft === input.dag ? input.assume : {};
    setInput({ ...input, dag: draft, assume, ...part });
  };

  // A pattern's sample is taken once: an edit may move the pattern, and the user may alter the DAG.
  const [place, setPlace] = useState<Place>();
  const sample = useQuery(queries.sample, subject, place);
  const [noSample, setNoSample] = useState<string>();
  useEffect(() => {
    if (focus && "place" in focus) setPlace(focus.place);
    field.current?.focus();
  }, [focus]);
  useEffect(() => {
    if (!sample.params) return;
    setPlace(undefined);
    setNoSample(sample.error);
    if (sample.value) {
      setDraft(sample.value.dag);
      setInput({ ...sample.value, assume: {} });
    }
  }, [sample.params]);

  const request = useMemo(
    () => (input.dag.trim() ? { ...input, dump: isDump(input.dag) } : undefined),
    [input],
  );
  const { value: run, params, error, busy } = useQuery(queries.select, subject, request);

  return (
    <>
      <Progress busy={busy || sample.busy} />
      <Entry
        label="DAG"
        placeholder="(i32 (add i32:$a, (i32 5))), or a SelectionDAG as llc prints it"
        action="Run"
        field={field}
        text={draft}
        onInput={setDraft}
        onSubmit={() => change({})}
      />
      <Features
        subject={subject}
        chosen={input.features}
        onChange={(features) => change({ features })}
      />
      {error !== undefined && <Notice level="error">{error}</Notice>}
      <Assumptions
        made={run?.assumptions ?? []}
        flipped={input.assume}
        onChange={(assume) => change({ assume })}
      />
      {run && <Outcome run={run} />}
      {run && <Stepper key={JSON.stringify(params)} run={run} />}
      {!request && (
        <p class="muted">
          {noSample} Type a DAG in pattern syntax, paste a dump from llc, or click Run above a
          pattern.
        </p>
      )}
    </>
  );
}

function Outcome({ run: { instructions, faults } }: { run: Run }) {
  return (
    <section class="outcome" aria-label="Outcome" aria-live="polite">
      <div class="bar">
        <h3>Selected</h3>
        {instructions.map(({ opcode }) => (
          <span class="chip instruction">{opcode}</span>
        ))}
        {instructions.length === 0 && <span class="muted">nothing</span>}
        <span class="spacer" />
        {faults.length === 0 && <span class="passed">✓ No faults</span>}
      </div>
      {faults.map((fault) => (
        <Notice level="error">
          <b>{fault.kind}</b> {fault.message} <SourceLink to={fault.location} />
        </Notice>
      ))}
    </section>
  );
}
