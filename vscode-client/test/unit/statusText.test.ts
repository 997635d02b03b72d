import { expect, test } from "vitest";
import { describeRoot, describeServer } from "../../src/host/statusText";
import type { RootStatus } from "../../src/protocol";

const ready: RootStatus = {
  root: "file:///a/Caf%C3%A9.td",
  release: 22,
  builtinIncludes: false,
  state: "ready",
  detail: "",
  generation: 1,
};

test.each<[Partial<RootStatus>, string]>([
  [{}, "$(check) Café.td · LLVM 22"],
  [{ builtinIncludes: true }, "$(check) Café.td · LLVM 22 (built-in)"],
  [{ state: "working", detail: "patterns" }, "$(sync~spin) Café.td · LLVM 22 · patterns"],
  [{ root: "file:///$(bug).td" }, "$(check) \\$(bug).td · LLVM 22"],
])("shows %j as %s", (change, text) => {
  expect(describeRoot({ status: { ...ready, ...change }, roots: [], notes: [] }).text).toBe(text);
});

test("explains a failure, the notes and the choice of roots in the tooltip", () => {
  const status: RootStatus = { ...ready, state: "failed", detail: "Out of memory." };
  const { tooltip, failed } = describeRoot({ status, roots: ["a", "b"], notes: ["No C++."] });
  expect(failed).toBe(true);
  expect(tooltip.split("\n").slice(1)).toEqual([
    "Out of memory.",
    "No C++.",
    "2 roots include it. Click to switch.",
  ]);
});

test("tells a server that is starting from one that cannot", () => {
  expect(describeServer(undefined).failed).toBe(false);
  expect(describeServer("No Java.")).toMatchObject({ tooltip: "No Java.", failed: true });
});
