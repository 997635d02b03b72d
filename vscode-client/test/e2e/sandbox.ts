import { cp, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { test as base } from "@playwright/test";

export const CHECKOUT = path.resolve(__dirname, "../../..");

/** A file of the editors that .ci/editors installs. */
export function installed(file: string): string {
  const folder = process.env.TDLENS_EDITORS;
  if (!folder) throw new Error("Run these tests through .ci/editors, which installs the editors.");
  return path.join(folder, file);
}

export async function write(file: string, content: string | object): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, typeof content === "string" ? content : JSON.stringify(content));
}

/** Gives each test a folder outside the checkout, with a copy of the example backend in it. */
export const test = base.extend<{ sandbox: string; backend: string }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the dependencies from it.
  sandbox: async ({}, use) => {
    const folder = await mkdtemp(path.join(tmpdir(), "tdlens é "));
    await use(folder);
    await rm(folder, { recursive: true, force: true, maxRetries: 10 });
  },
  backend: async ({ sandbox }, use) => {
    const folder = path.join(sandbox, "pebble");
    await cp(path.join(CHECKOUT, "examples/pebble"), folder, { recursive: true });
    await use(folder);
  },
});
