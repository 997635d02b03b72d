import { appendFile } from "node:fs/promises";
import * as path from "node:path";
import { expect, type Locator } from "@playwright/test";
import { BRIEFLY, test, type Workbench } from "./workbench";

const SHADOWED = "XORri : ConstantForm";
const DAG = "(i32 (sub i32:$a, i32:$b))";
const LOG = "ISEL: Starting selection on root node: t5: i32 = rotl t1, t2\nMatch failed at index 0";

test("a pattern is found from a hover and by a search, also after a reload", async ({
  code,
  backend,
}) => {
  // The two differ only in an inner opcode, so the table gets a switch.
  await appendFile(
    path.join(backend, "PebbleInstrInfo.td"),
    `
def : Pat<(rotr (bswap GPR:$a), GPR:$b), (ANDrr $a, $b)>;
def : Pat<(rotr (ctpop GPR:$a), GPR:$b), (ANDrr $b, $a)>;
`,
  );
  await code.open(SHADOWED);
  await code.expectRoot("Pebble.td");
  await code.command("Notifications: Clear All Notifications");

  await test.step("a hover's links", () => followLinks(code));
  await test.step("the search", () => search(code));
  await test.step("an edit keeps the selection", () => editAbove(code));
  await test.step("a reload", () => reload(code));
});

test("completion keeps up with fast typing", async ({ code, page }) => {
  await code.open(SHADOWED);
  await code.expectRoot("Pebble.td");
  await code.goTo(SHADOWED);
  await page.keyboard.press("Control+End");

  await page.keyboard.type("\ndef : Pat<(rotl GPR:$a, GPR:$b), (ANDr");
  const chosen = page.locator(".suggest-widget.visible .monaco-list-row.focused");
  await expect(chosen).toContainText("ANDr");
  await page.keyboard.type("r");
  await expect(chosen).toContainText("ANDrr");
  await page.keyboard.press("Tab");
  await expect(code.line("rotl")).toContainText(/GPR:\$b\),\s\(ANDrr\W*$/);
});

async function hoverOn(code: Workbench, text: string): Promise<Locator> {
  const hover = code.page.locator(".monaco-hover:visible");
  await code.goTo(text);
  await expect(async () => {
    await code.page.keyboard.press("Escape");
    await code.command("Show or Focus Hover");
    await expect(hover).toContainText("Table rows", BRIEFLY);
  }).toPass();
  return hover;
}

async function followLinks(code: Workbench): Promise<void> {
  let hover = await hoverOn(code, SHADOWED);
  await expect(hover.getByText("This pattern loses to 'XORrr'")).toBeInViewport();
  await code.screenshot("hover");
  await hover.locator("p", { hasText: "This pattern loses" }).locator("a").click();
  await code.expectCursor((await code.placeOf("def XORrr")).replace(/:.*/, ""));

  hover = await hoverOn(code, SHADOWED);
  await hover.locator("p", { hasText: "OPC_MorphNodeTo" }).locator("a").last().click();
  await expect(code.panel().getByLabel("Selected row")).toContainText("XORri, complexity");
}

async function search(code: Workbench): Promise<void> {
  const table = code.panel();
  const details = table.getByLabel("Selected row");
  const find = async (text: string) => {
    await table.getByRole("grid").press("Control+f");
    await expect(table.getByLabel("Search the table")).toBeFocused();
    await code.page.keyboard.type(text);
    await code.page.keyboard.press("Enter");
  };

  await find("(add GPR:$a, 255)");
  await expect(table.getByRole("status")).toContainText("No row fits");
  await find("OPC_SwitchOpcode");
  const secondCase = details.getByRole("button", { name: "ISD::" }).nth(1);
  const opcode = await secondCase.innerText();
  await secondCase.click();
  await expect(details).toContainText(`the opcode must be ${opcode}`);
  await find(`PebbleInstrInfo.td:${await code.placeOf("def XORrr")}`);
  await expect(details).toContainText("XORrr, complexity");
  await find("xor");
  await expect(table.locator(".marks")).toHaveText(/^1 of [2-9] rows/);
  await code.page.keyboard.press("Enter");
  await expect(details).toContainText("XORri, complexity");
  await find("SUBrr");
  await expect(details).toContainText("SUBrr, complexity");
}

async function editAbove(code: Workbench): Promise<void> {
  const table = code.panel();
  const offset = table.getByLabel("Selected row").locator("b");
  const before = await offset.innerText();
  await table.getByLabel("Follow the cursor").uncheck();
  await code.goTo(SHADOWED);
  await code.page.keyboard.press("Control+End");
  await code.page.keyboard.insertText(
    "let AddedComplexity = 99 in def : Pat<(rotl GPR:$a, GPR:$b), (ANDrr $a, $b)>;",
  );
  await expect(offset).not.toHaveText(before);
  await expect(table.getByLabel("Selected row")).toContainText("SUBrr, complexity");
  await code.command("File: Save All Files");
}

async function reload(code: Workbench): Promise<void> {
  const panel = code.panel();
  await code.goTo("// ");
  await code.command("tdlens: Run Instruction Selection");
  await expect(panel.getByRole("status")).toContainText(
    "There is no pattern at PebbleInstrInfo.td",
  );
  await panel.getByLabel("DAG", { exact: true }).fill(DAG);
  await panel.getByRole("button", { name: "Run", exact: true }).click();
  await panel.getByRole("tab", { name: "Resolve a log" }).click();
  await panel.getByLabel("Log", { exact: true }).fill(LOG);
  await panel.getByRole("button", { name: "Resolve" }).click();
  await expect(panel.getByLabel("Resolved log")).toContainText("none of its alternatives");

  await code.reload();

  await expect(panel.getByLabel("Log", { exact: true })).toHaveValue(LOG);
  await expect(panel.getByLabel("Resolved log")).toContainText("none of its alternatives");
  await panel.getByRole("tab", { name: "Run a DAG" }).click();
  await expect(panel.getByLabel("DAG", { exact: true })).toHaveValue(DAG);
  await expect(panel.getByLabel("Outcome")).toContainText("Selects SUBrr");
  await code.page.getByRole("tab", { name: "Matcher Table" }).click();
  await expect(panel.getByLabel("Search the table")).toHaveValue("SUBrr");
  await expect(panel.getByLabel("Selected row")).toContainText("SUBrr, complexity");
}
