import { expect, test } from "vitest";
import type { LogEvent, Match, Run } from "../../src/protocol";
import { attemptsOf } from "../../src/webview/run/attempts";
import { changesView, isDump, openingFrame, timelineOf } from "../../src/webview/run/frames";

function match(node: string, offsets: number[], won = true): Match {
  return {
    node,
    text: "",
    steps: offsets.map((offset) => ({ offset, code: "", meaning: "", node, passed: true })),
    winner: won ? { source: "", result: "" } : undefined,
    effects: [],
    nearest: [],
  };
}

function run(...matches: Match[]): Run {
  const [input, selected] = [{ lines: ["add"] }, { lines: ["ADD"] }];
  return {
    instructions: [],
    assumptions: [],
    faults: [],
    features: [],
    notes: [],
    stages: [
      { name: "Legalize", before: input, after: input, changes: [] },
      { name: "Select", before: input, after: selected, changes: [], matches },
    ],
  };
}

test("a run goes from its input through each row tried to the result", () => {
  const { stages, frames } = timelineOf(run(match("t2", [0, 4]), match("t1", [0])));
  expect(
    frames.map(({ stage, step }) => (step ? `${step.node}@${step.offset}` : stages[stage]?.name)),
  ).toEqual(["Input", "Legalize", "t2@0", "t2@4", "t1@0", "Select"]);
  expect(stages.map(changesView)).toEqual([false, false, true]);
});

test.each([
  ["the first winner", run(match("t2", [0, 4]), match("t1", [0, 9])), 3],
  ["a node that nothing matches", run(match("t2", [0, 4]), match("t1", [0, 9], false)), 5],
  ["the input when no row ran", run(), 0],
])("a run opens at %s", (_, given, frame) => {
  expect(openingFrame(timelineOf(given))).toBe(frame);
});

test.each([
  ["(i32 (add i32:$t1, (i32 5)))", false],
  ["t28: i32,glue = adde t46, t44, t27:1", true],
  ["LLVM ERROR: Cannot select: 0x55d0c8: i32 = mul 0x55d0a0, 0x55d0b0", true],
])("%j is a dump: %s", (text, dump) => {
  expect(isDump(text)).toBe(dump);
});

test("a log is cut at each node, even if it begins in the middle of one", () => {
  const events: LogEvent[] = [
    { kind: "selected", line: 4, text: "Match complete!" },
    { kind: "start", line: 5, text: "ISEL: Starting selection on root node: t3: i32 = mul t1, t2" },
    { kind: "failed", line: 6, text: "Match failed at index 0" },
    { kind: "unselected", line: 7, text: "Cannot select: t3" },
  ];
  expect(attemptsOf(events)).toEqual([
    { title: "From line 4", events: events.slice(0, 1), failed: false },
    { title: "t3: i32 = mul t1, t2", events: events.slice(2), failed: true },
  ]);
});
