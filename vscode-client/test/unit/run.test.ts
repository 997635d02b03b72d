import { expect, test } from "vitest";
import type { LogEvent, Match, Run } from "../../src/protocol";
import { attemptsIn, filtered, functionsOf } from "../../src/webview/run/attempts";
import {
  changesView,
  isDump,
  openingFrame,
  operationOf,
  timelineOf,
} from "../../src/webview/run/frames";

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
    headline: { kind: "selected", title: "", reason: "" },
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
  expect(attemptsIn(functionsOf(events))).toEqual([
    { title: "From line 4", events: events.slice(0, 1), failed: false },
    { title: "t3: i32 = mul t1, t2", events: events.slice(2), failed: true },
  ]);
});

test("a log is grouped by function and block, and filtered", () => {
  const start = (name: string, block: string, node: string): LogEvent => {
    return { kind: "start", line: 1, text: `root node: ${node}`, function: name, block };
  };
  const won = (result: string): LogEvent => {
    return { kind: "selected", line: 1, text: "", pattern: { source: "", result } };
  };
  const all = functionsOf([
    ...[start("f", "%bb.0", "add"), won("ADDrr"), start("f", "%bb.0", "CopyToReg")],
    ...[start("f", "%bb.1", "sub"), won("SUBrr"), start("g", "%bb.1", "add"), won("ADDri")],
  ]);
  const shown = (filter: string, idle = false) =>
    filtered(all, filter, idle).flatMap(({ name, blocks }) =>
      blocks.map((block) =>
        [name, block.name, ...block.attempts.map((each) => each.title)].join(" "),
      ),
    );

  expect(shown("")).toEqual(["f %bb.0 add", "f %bb.1 sub", "g %bb.1 add"]);
  expect(shown("bb.0", true)).toEqual(["f %bb.0 add CopyToReg"]);
  expect(shown("addri G")).toEqual(["g %bb.1 add"]);
});

test("a run opens where the model stopped, unless a pattern wins all the same", () => {
  const opening = (won: boolean) => {
    const given = run(match("t2", [0], won));
    const stages = given.stages.map((each) => (each.matches ? each : { ...each, stop: "i32" }));
    return openingFrame(timelineOf({ ...given, stages }));
  };
  expect([opening(false), opening(true)]).toEqual([1, 2]);
});

test.each([
  ["t20: ch = PPCISD::RET_GLUE t19", "PPCISD::RET_GLUE"],
  ["t3: i16,ch = load<(load (s16))> t0", "load"],
])("the operation of %j is %s", (text, operation) => {
  expect(operationOf({ ...match("t", []), text })).toBe(operation);
});
