import { appendFile, cp } from "node:fs/promises";
import * as path from "node:path";
import { expect } from "@playwright/test";
import { write } from "./sandbox";
import { BRIEFLY, test, type Workbench } from "./workbench";

const SHADOWED = "XORri : ConstantForm";

test("an included file is checked, explained and repaired", async ({ code, page, backend }) => {
  await cp(path.join(backend, "Pebble.td"), path.join(backend, "PebbleLite.td"));
  await write(path.join(backend, "tdlens.json"), { roots: ["Pebble.td"] });
  await code.open(SHADOWED);
  await code.expectRoot("Pebble.td");
  const problems = page.locator('[id="status.problems"] a');

  await test.step("a diagnostic and a pattern hover", async () => {
    await expect(problems).toHaveAttribute("aria-label", /^Warnings: 3/);
    const hover = page.locator(".monaco-hover:visible");
    await expect(async () => {
      await page.keyboard.press("Escape");
      await code.command("Show or Focus Hover");
      await expect(hover).toContainText("OPC_MorphNodeTo", BRIEFLY);
    }).toPass();
    await expect(hover).toContainText("'XORrr' always wins");
    await code.screenshot("hover");
    await page.keyboard.press("Escape");
  });

  await test.step("a quick fix", async () => {
    await code.goTo("xor, uimm16>");
    await page.keyboard.insertText("x");
    await expect(problems).toHaveAttribute("aria-label", /^Errors: 1/);
    await applyFix(code, "Change to 'xor'");
    await expect(code.line("xxor")).toHaveCount(0);
    await expect(problems).toHaveAttribute("aria-label", /^Warnings: 3/);
  });

  await test.step("another root", async () => {
    await code.status.click();
    await code.pick("Switch Root");
    await code.pick("PebbleLite.td");
    await code.expectRoot("PebbleLite.td");
  });
});

test("Go to Definition crosses into the backend's C++ and back", async ({
  code,
  page,
  backend,
}) => {
  const cpp = "PebbleISelDAGToDAG.cpp";
  await appendFile(
    path.join(backend, "PebbleInstrInfo.td"),
    'def pair : ComplexPattern<i32, 1, "selectPair">;\n',
  );
  await write(
    path.join(backend, cpp),
    "bool PebbleDAGToDAGISel::selectPair(SDValue N, SDValue &Out) {\n" +
      "  return N.getMachineOpcode() == Pebble::SUBrr;\n}\n",
  );
  await code.open('selectPair">');
  await code.expectRoot("Pebble.td");
  const front = page.getByRole("tab", { selected: true }).and(page.locator(".tab"));

  await page.keyboard.press("F12");
  await expect(front).toContainText(cpp);
  await code.expectCursor("1:26");

  await code.line("Pebble::SUBrr").getByText("SUBrr").click();
  await page.keyboard.press("F12");
  await expect(front).toContainText("PebbleInstrInfo.td");
  await code.expectCursor(await code.placeOf("SUBrr : RegisterForm"));
});

test.describe("a workspace whose settings name a Java that does not exist", () => {
  test.use({ trusted: false });

  test("is obeyed only once it is trusted", async ({ code, page, backend }) => {
    await write(path.join(backend, ".vscode/settings.json"), {
      "tdlens.java.home": path.join(backend, "no-java"),
      "tdlens.java.options": ["-XX:+NoSuchOption"],
      "tdlens.server.jar": path.join(backend, "no.jar"),
      "tdlens.llvm": 21,
    });
    await code.open(SHADOWED);
    await expect(code.status).toContainText("Pebble.td · LLVM 21");

    await code.command("Workspaces: Manage Workspace Trust");
    await page
      .getByRole("button", { name: /^Trust/ })
      .first()
      .click();
    const toast = page.locator(".notification-toast", { hasText: "tdlens needs Java 17 or newer" });
    await expect(toast.getByRole("button", { name: "Get Java" })).toBeVisible();
  });
});

async function applyFix(code: Workbench, title: string): Promise<void> {
  const fix = code.page.locator(".action-widget .monaco-list-row.focused", { hasText: title });
  await expect(async () => {
    await code.page.keyboard.press("Escape");
    await code.page.keyboard.press("Control+.");
    await expect(fix).toBeVisible(BRIEFLY);
  }).toPass();
  await code.page.keyboard.press("Enter");
}
