import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import * as path from "node:path";
import { expect } from "@playwright/test";
import type { Run } from "../../src/protocol";
import { CHECKOUT } from "./sandbox";
import { test } from "./workbench";

const JAR = path.join(CHECKOUT, "server/target/tdlens.jar");
const DAG = `Optimized legalized selection DAG: %bb.0 'difference:'
t0: ch,glue = EntryToken
t1: i32,ch = CopyFromReg t0, Register:i32 %0
t2: i32,ch = CopyFromReg t0, Register:i32 %1
t3: i32 = sub t1, t2
t4: ch,glue = CopyToReg t0, Register:i32 %2, t3
`;

/** Records one function, with a script that prints what llc would. */
async function record(cwd: string): Promise<void> {
  const tdlens = (input: string, ...words: string[]) =>
    execFileSync("java", ["-jar", JAR, ...words], { cwd, input, encoding: "utf8" });
  const run = JSON.parse(
    tdlens(DAG, "select", "Pebble.td", "--dump", "-", "--format", "json"),
  ) as Run;
  const steps = run.stages.flatMap((stage) => stage.matches ?? []).flatMap((match) => match.steps);
  const log = [
    `=== difference\n${DAG}ISEL: Starting selection on root node: t3: i32 = sub t1, t2`,
    ...steps
      .filter((step) => !step.passed && step.code.startsWith("OPC_Check"))
      .map((step) => `Match failed at index ${step.offset}`),
    `Continuing at ${steps.at(-1)?.offset ?? 0}\nISEL: Match complete!\n`,
  ];
  await writeFile(path.join(cwd, "log"), log.join("\n"));
  await writeFile(path.join(cwd, "llc"), '#!/bin/sh\ncat "${0%/*}/log" >&2\n', { mode: 0o755 });
  await writeFile(path.join(cwd, "sub.ll"), "; RUN: llc < %s\n");
  tdlens("", "record", "Pebble.td", "sub.ll", "--llc", "./llc", "--output", "tests.rec");
  await writeFile(path.join(cwd, "tdlens.json"), '{"recording": "tests.rec"}');
}

test("a recording gives a lens, an example and the impact of an edit", async ({
  code,
  page,
  backend,
}) => {
  await record(backend);
  await code.open("SUBrr");
  await code.expectRoot("Pebble.td");
  await code.command("Notifications: Clear All Notifications");

  await page.getByText("selected once in 1 test").click();
  await expect(code.panel().getByText("This pattern wins")).toBeVisible();
  await expect(code.panel().getByLabel("DAG", { exact: true })).toHaveValue(/sub\.ll: difference/);

  await code.command("Focus on Impact View");
  await expect(page.getByText("No change in 1 function.")).toBeVisible();
  await code.goTo("SUBrr");
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(
    "\ndef : Pat<(sub GPR:$a, GPR:$b), (SUBrr $b, $a)> { let AddedComplexity = 9; }",
  );
  await page.getByRole("treeitem", { name: /difference/ }).click();
  await page.getByRole("treeitem", { name: /sub t1, t2/ }).click();
  await expect(page.getByRole("treeitem").getByText("now (SUBrr t2, t1)")).toBeVisible();
  await code.screenshot("impact");
});
