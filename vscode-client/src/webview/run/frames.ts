import type { Match, Run, Stage, Step } from "../../protocol";

/** One stop on the way through a run: a row tried on a node, or else what a stage leaves. */
export interface Frame {
  /** An index into `stages`. */
  stage: number;
  match?: Match;
  step?: Step;
}

/** A run laid out for stepping. The input is a stage of its own, before the others. */
export interface Timeline {
  stages: Stage[];
  frames: Frame[];
}

export function timelineOf(run: Run): Timeline {
  const input = run.stages[0]?.before ?? { lines: [] };
  const stages: Stage[] = [
    { name: "Input", before: input, after: input, changes: run.notes },
    ...run.stages,
  ];
  const frames = stages.flatMap(({ matches = [] }, stage) => [
    ...matches.flatMap((match) => match.steps.map((step) => ({ stage, match, step }))),
    { stage },
  ]);
  return { stages, frames };
}

/**
 * Where a run opens: at the stage where the model stopped and nothing won, else at the verdict on
 * the first node that nothing matches, or on the first.
 */
export function openingFrame({ stages, frames }: Timeline): number {
  const stop = frames.findIndex((frame) => stages[frame.stage]?.stop !== undefined);
  if (stop >= 0 && !frames.find((frame) => frame.match)?.match?.winner) return stop;
  const match =
    frames.find((frame) => frame.match && !frame.match.winner)?.match ??
    frames.find((frame) => frame.match)?.match;
  return match ? frames.findLastIndex((frame) => frame.match === match) : 0;
}

/** The operation of a matched node, such as "add" or "PPCISD::CALL". */
export function operationOf({ text }: Match): string {
  return /= ([^\s<]+)/.exec(text)?.[1] ?? "";
}

export function changesView({ before, after }: Stage): boolean {
  return before.lines.join("\n") !== after.lines.join("\n");
}

/** Tells a DAG as llc prints it, "t3: i32 = add t1, t2", from one in pattern syntax. */
export function isDump(text: string): boolean {
  return /\b(?:t\d+|0x[\da-f]+): [^=\n]+ = /i.test(text);
}
