import { useMemo, useState } from "preact/hooks";
import type { Run, Stage } from "../../protocol";
import { clamp } from "../keys";
import { Notice, SourceLink, Tabs } from "../widgets";
import { Figure } from "./drawing";
import { changesView, openingFrame, operationOf, timelineOf, type Frame } from "./frames";
import { Steps, Verdict } from "./match";

/** Steps through a run: stage by stage, and within selection node by node and row by row. */
export function Stepper({ run }: { run: Run }) {
  const timeline = useMemo(() => timelineOf(run), [run]);
  const { stages, frames } = timeline;
  const [chosen, setChosen] = useState<number>();
  const at = clamp(chosen ?? openingFrame(timeline), 0, frames.length - 1);
  const frame = frames[at];
  const stage = frame && stages[frame.stage];
  if (!stage) return null;
  const { match, step } = frame;
  const goTo = (test: (frame: Frame) => boolean) => setChosen(frames.findIndex(test));
  const matches = stage.matches?.filter((each) => each.steps.length > 0) ?? [];

  return (
    <section class="stepper" aria-label="Stages">
      <Tabs
        label="Stage"
        class="stages"
        tabs={stages.map((each, index) => ({ title: each.name, class: lookOf(each, index) }))}
        selected={frame.stage}
        onSelect={(index) => goTo((each) => each.stage === index)}
      />
      <div class="bar">
        <button aria-label="Previous step" onClick={() => setChosen(at - 1)}>
          ‹
        </button>
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={step ? `${step.offset}: ${step.meaning}` : stage.name}
          min={0}
          max={frames.length - 1}
          value={at}
          onInput={(event) => setChosen(event.currentTarget.valueAsNumber)}
        />
        <button aria-label="Next step" onClick={() => setChosen(at + 1)}>
          ›
        </button>
      </div>
      {matches.length > 0 && (
        <Tabs
          label="Node"
          class="nodes"
          tabs={[
            ...matches.map((each) => ({
              title: `${each.node} ${operationOf(each)}`,
              hint: each.text,
              class: each.winner || each.byCpp ? undefined : "failed",
            })),
            { title: "Result" },
          ]}
          selected={match ? matches.indexOf(match) : matches.length}
          onSelect={(index) =>
            goTo((each) => each.stage === frame.stage && each.match === matches[index])
          }
        />
      )}
      {match && step ? (
        <>
          <div class="figures">
            <Figure title="DAG" view={stage.before} root={match.node} current={step.node} />
            <Steps
              match={match}
              step={step}
              onStep={(next) => goTo((each) => each.step === next)}
            />
          </div>
          <Verdict match={match} />
        </>
      ) : (
        <StageResult stage={stage} />
      )}
    </section>
  );
}

function lookOf(stage: Stage, index: number): string | undefined {
  if (stage.stop !== undefined) return "stopped";
  return index > 0 && !changesView(stage) ? "idle" : undefined;
}

function StageResult({ stage }: { stage: Stage }) {
  return (
    <>
      {stage.stop !== undefined && (
        <Notice level="warning">
          The model stops here: {stage.stop} Later stages use the DAG as it stands, which llc may
          never see.
        </Notice>
      )}
      <div class="figures">
        {changesView(stage) ? (
          <>
            <Figure title="Before" view={stage.before} />
            <Figure title="After" view={stage.after} />
          </>
        ) : (
          <Figure title={stage.before === stage.after ? "DAG" : "No change"} view={stage.after} />
        )}
      </div>
      <ul class="remarks">
        {stage.changes.map((change) => (
          <li>
            {change.description} <SourceLink to={change.location} />
          </li>
        ))}
      </ul>
    </>
  );
}
