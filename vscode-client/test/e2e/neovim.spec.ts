import { execFile } from "node:child_process";
import * as path from "node:path";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { serverEnvironment } from "../../src/host/launch";
import { CHECKOUT, installed, test } from "./sandbox";

test("Neovim shows a diagnostic and a pattern hover", async ({ sandbox, backend }) => {
  const { stdout } = await promisify(execFile)(
    installed("bin/nvim"),
    [
      ...["--clean", "--headless", "-n", "-l", path.join(__dirname, "neovim.lua")],
      path.join(CHECKOUT, "server/target/tdlens.jar"),
      path.join(backend, "PebbleInstrInfo.td"),
    ],
    { cwd: sandbox, env: { ...serverEnvironment(process.env), XDG_STATE_HOME: sandbox } },
  );
  const seen = JSON.parse(stdout) as { diagnostics: unknown[]; hover: string };
  expect(seen.diagnostics).toContainEqual({
    code: "shadowed-pattern",
    line: expect.stringContaining("def XORri"),
  });
  expect(seen.hover).toContain("OPC_MorphNodeTo");
  expect(seen.hover).toContain("XORrr");
});
