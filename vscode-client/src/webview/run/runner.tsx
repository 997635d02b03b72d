import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { queries, type Place, type RunInput } from "../../protocol";
import { useQuery, type PageProps } from "../host";
import { useSaved } from "../saved";
import { Notice, Progress } from "../widgets";
import { Assumptions, Entry, Features } from "./controls";
import { isDump } from "./frames";
import { Outcome } from "./outcome";
import { Stepper } from "./stepper";

/** What is run. The user's own choices lie over the assumptions that came with a sample. */
interface Input extends RunInput {
  flipped: Record<string, boolean>;
}

const BLANK: Input = { dag: "", features: [], assume: {}, flipped: {} };

/** Runs a DAG, and again after each edit to the backend. */
export function Runner({ subject, focus }: PageProps) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [draft, setDraft] = useSaved("dag", "");
  const [input, setInput] = useSaved("input", BLANK);
  const [noSample, setNoSample] = useState<string>();
  const change = (part: Partial<Input>) => {
    // The pattern and the assumptions belong to one DAG.
    const kept = draft === input.dag ? input : { ...BLANK, dag: draft, features: input.features };
    setInput({ ...kept, ...part });
    setNoSample(undefined);
  };

  // A pattern's sample is taken once: an edit may move the pattern, and the user may alter the DAG.
  const [place, setPlace] = useState<Place>();
  const recorded = focus !== undefined && "place" in focus && focus.recorded === true;
  const sample = useQuery(recorded ? queries.example : queries.sample, subject, place);
  useEffect(() => {
    if (!focus || !("place" in focus)) return;
    setPlace(focus.place);
    field.current?.focus();
  }, [focus]);
  useEffect(() => {
    if (!sample.params) return;
    setPlace(undefined);
    setNoSample(sample.error);
    if (sample.value) {
      setDraft(sample.value.dag);
      setInput({ ...sample.value, flipped: {} });
    }
  }, [sample.params]);

  const request = useMemo(() => {
    const { flipped, ...given } = input;
    const assume = { ...given.assume, ...flipped };
    return given.dag.trim() ? { ...given, assume, dump: isDump(given.dag) } : undefined;
  }, [input]);
  const { value: run, params, error, busy } = useQuery(queries.select, subject, request);

  return (
    <>
      <Progress busy={busy || sample.busy} />
      {noSample !== undefined && (
        <Notice level="warning">
          {noSample} {request && "The run below is an earlier one."}
        </Notice>
      )}
      <Entry
        label="DAG"
        placeholder="(i32 (add i32:$a, (i32 5))), or a SelectionDAG as llc prints it"
        action="Run"
        field={field}
        text={draft}
        onInput={setDraft}
        onSubmit={() => change({})}
      />
      {error !== undefined && <Notice level="error">{error}</Notice>}
      {run && <Outcome run={run} />}
      <Features
        subject={subject}
        chosen={input.features}
        onChange={(features) => change({ features })}
      />
      <Assumptions
        made={run?.assumptions ?? []}
        flipped={input.flipped}
        onChange={(flipped) => change({ flipped })}
      />
      {run && <Stepper key={JSON.stringify(params)} run={run} />}
      {!request && (
        <p class="muted">
          Type a DAG in pattern syntax, paste a dump from llc, or click Run above a pattern.
        </p>
      )}
    </>
  );
}
