import { appendFile } from "node:fs/promises";
import * as path from "node:path";
import { expect } from "@playwright/test";
import { faintTexts } from "./contrast";
import { test, type Workbench } from "./workbench";

const GLUE_PATTERN = "ADDCm : FormatR";
const MARKUP = "<img src=x>";

test("the panels show the table and a run", async ({ code, backend }) => {
  await appendFile(
    path.join(backend, "PebbleInstrInfo.td"),
    `
def cheap_sub : PatFrag<(ops node:$a, node:$b), (sub node:$a, node:$b), [{ return isCheap(N); }]>;
def : Pat<(cheap_sub GPR:$a, GPR:$b), (ANDrr $a, $b)>;
`,
  );
  await code.open(GLUE_PATTERN);
  await code.expectRoot("Pebble.td");
  await code.command("View: Toggle Primary Side Bar Visibility");
  await code.command("Notifications: Clear All Notifications");

  await test.step("a code lens runs its pattern", () => runFromLens(code));
  await test.step("stepping", () => stepThrough(code));
  await test.step("features, assumptions and dumps", () => varyTheInput(code));
  await test.step("a log", () => resolveLog(code));
  await test.step("the table", () => browseTable(code));
  await test.step("the table follows the editor", () => followEditor(code));
});

async function runFromLens(code: Workbench): Promise<void> {
  const above = `.codelens-decoration:above(.view-line:has-text("${GLUE_PATTERN}"), 10)`;
  await code.page.locator(above).first().getByText("Run").click();
  const run = code.panel();
  await expect(run.getByLabel("DAG", { exact: true })).toHaveValue(/addc/);
  await expect(run.getByLabel("Outcome")).toContainText(/^This pattern wins.*shifted-operands/);
  await expect(run.locator("svg .node.root")).toContainText("store");
  await expect(run.locator("svg .edge.chain").first()).toBeAttached();
  await expect(run.locator(".verdict")).toContainText("(ADDCm");
}

async function stepThrough(code: Workbench): Promise<void> {
  const run = code.panel();
  await run.getByRole("option", { name: "the opcode must be ISD::ADDC" }).click();
  await expect(run.locator("svg .node.current")).toContainText("addc");
  await code.page.keyboard.press("ArrowDown");
  await expect(run.locator(".tried")).toContainText("OPC_RecordNode");
  await code.screenshot("run");
  await followThemes(code, "run");

  await run.getByRole("tab", { name: "Result" }).click();
  await expect(run.locator("svg .node.instruction")).toHaveCount(2);
  await code.screenshot("selected");
  await run.getByRole("tab", { name: "Emit" }).press("End");
  await expect(run.getByRole("tab", { name: "Two-address", selected: true })).toBeFocused();
  await expect(run.locator(".listing").last()).toContainText("= ADDCrr");
}

async function followThemes(code: Workbench, panel: string): Promise<void> {
  const body = code.panel().locator("body");
  const themes = {
    light: "Light Modern",
    "contrast-light": "Light High Contrast",
    contrast: "Dark High Contrast",
    dark: "Dark Modern",
  };
  for (const [name, theme] of Object.entries(themes)) {
    await code.useTheme(theme);
    await expect(body).toHaveAttribute("data-vscode-theme-name", theme);
    await expect.poll(() => faintTexts(code.panel())).toEqual([]);
    await code.screenshot(`${panel}-${name}`);
  }
}

async function varyTheInput(code: Workbench): Promise<void> {
  const run = code.panel();
  const selected = run.locator(".chip.instruction");
  const submit = async (dag: string) => {
    await run.getByLabel("DAG", { exact: true }).fill(dag);
    await code.page.keyboard.press("Control+Enter");
  };

  await submit("(i32 (sub i32:$a, i32:$b))");
  await expect(selected).toHaveText(["SUBrr"]);
  await run.getByRole("checkbox", { name: "cheap_sub" }).check();
  await expect(selected).toHaveText(["ANDrr"]);

  await run.getByRole("checkbox", { name: "cheap_sub" }).click();
  await expect(selected).toHaveText(["SUBrr"]);

  await submit("(i32 (mul i32:$a, i32:$b))");
  await run.getByText("Features:").click();
  await run.getByRole("checkbox", { name: "mul", exact: true }).check();
  await expect(selected).toHaveText(["MULrr"]);
  await code.screenshot("features");

  await submit("(i32 (frobnicate i32:$a))");
  await expect(run.getByRole("alert")).toContainText("frobnicate");

  await submit("t3: i32,glue = addc t1, t2\nt4: i32,glue = adde t1, t2, t3:1");
  await expect(selected).toHaveText(["ADDCrr", "ADDErr"]);
  await expect(run.locator("svg .edge.glue")).toHaveCount(1);

  const chain = Array.from({ length: 120 }, (_, i) => `t${i + 2}: i32 = add t${i + 1}, t0`);
  await submit(chain.join("\n"));
  await run.getByRole("tab", { name: "t2 add", exact: true }).click();
  await run.locator(".drawing").scrollIntoViewIfNeeded();
  await expect(run.locator("svg #t2.root")).toBeInViewport();
  await expect(run.locator("svg #t121")).not.toBeInViewport();
  await run.getByRole("button", { name: "Fit" }).click();
  await expect(run.locator("svg #t110")).toBeInViewport();
}

async function resolveLog(code: Workbench): Promise<void> {
  const run = code.panel();
  await run.getByRole("tab", { name: "Resolve a log" }).click();
  await run
    .getByLabel("Log", { exact: true })
    .fill(`ISEL: Starting selection on root node: t5: ${MARKUP}\n  Match failed at index 2\n`);
  await run.getByRole("button", { name: "Resolve" }).click();
  const resolved = run.getByLabel("Resolved log");
  await expect(resolved).toContainText("the opcode must be ISD::XOR");
  await expect(resolved).toContainText(MARKUP);
  await expect(run.locator("img")).toHaveCount(0);
  await code.screenshot("log");
  await resolved.getByRole("button", { name: "2", exact: true }).click();
  await expect(code.page.getByRole("tab", { name: "Matcher Table" })).toBeVisible();
}

async function browseTable(code: Workbench): Promise<void> {
  const table = code.panel();
  const row = table.getByRole("row", { selected: true });
  await expect(row).toContainText("ISD::XOR");

  await table.getByLabel("Search the table").fill("999999");
  await code.page.keyboard.press("Enter");
  await expect(table.getByRole("status")).toContainText("ends before offset 999999");
  await code.page.keyboard.press("End");
  await expect(row).toBeInViewport();
  await expect(table.getByRole("row").filter({ hasText: "ISD::XOR" })).toHaveCount(0);

  await table.getByLabel("Search the table").fill("Match failed at index 3");
  await code.page.keyboard.press("Enter");
  await expect(row).toContainText("ISD::XOR");
  await code.page.keyboard.press("Enter");
  await code.expectCursor((await code.placeOf("def XORrr")).replace(/:.*/, ""));
}

async function followEditor(code: Workbench): Promise<void> {
  const table = code.panel();
  const details = table.getByLabel("Selected row");
  await code.goTo("10 in");
  await code.page.keyboard.press("ArrowDown");
  await code.page.keyboard.press("ArrowDown");
  await expect(details).toContainText("XORri, complexity 7");
  await expect(code.page.locator(".codelens-decoration").first()).toContainText("Show rows");
  await code.screenshot("table");
  await followThemes(code, "table");

  await code.page.keyboard.press("ArrowUp");
  await expect(details).toContainText("XORrr, complexity 13");
  await code.page.keyboard.press("ArrowUp");
  await code.page.keyboard.insertText("1");
  await expect(details).toContainText("XORrr, complexity 113");
}
