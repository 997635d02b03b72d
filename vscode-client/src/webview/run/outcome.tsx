import type { Headline, Run } from "../../protocol";
import { Notice, OffsetLink, PatternLine, SourceLink } from "../widgets";
import { WrongResult } from "./counterexample";

/** What a run comes to: the headline, the instructions and the faults. */
export function Outcome({ run }: { run: Run }) {
  const { headline, instructions, faults, stages, counterexample } = run;
  const stopped = stages.some((stage) => stage.stop !== undefined);
  const good =
    ["wins", "selected"].includes(headline.kind) && faults.length === 0 && !counterexample;
  const level = headline.kind === "unselected" ? "error" : good && !stopped ? "good" : "warning";
  return (
    <section class="outcome" aria-label="Outcome" aria-live="polite">
      <HeadlineBox headline={headline} level={level} />
      {instructions.length > 0 && (
        <div class="bar">
          <h3>{stopped ? "As it stands" : "Selected"}</h3>
          {instructions.map(({ opcode }) => (
            <span class="chip instruction">{opcode}</span>
          ))}
          <span class="spacer" />
          {level === "good" && <span class="passed">✓ No faults</span>}
        </div>
      )}
      {faults
        // Past the model's end, llc may never meet the node that nothing matches.
        .filter((fault) => !stopped || fault.kind !== "unselected")
        .map((fault) => (
          <Notice level="error">
            <b>{fault.kind}</b> {fault.message} <SourceLink to={fault.location} />
          </Notice>
        ))}
      {counterexample && <WrongResult example={counterexample} />}
    </section>
  );
}

function HeadlineBox({ headline, level }: { headline: Headline; level: string }) {
  const { title, reason, pattern, winner, check } = headline;
  return (
    <div class={`notice headline ${level}`}>
      <p>
        <b>{title}</b>
        {winner?.location && " at "}
        <SourceLink to={winner?.location} />. {reason}
        {check && (
          <>
            {" "}
            That is the row at <OffsetLink offset={check.offset} />.
          </>
        )}
      </p>
      {pattern && <PatternLine pattern={pattern} />}
    </div>
  );
}
