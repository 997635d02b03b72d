import { readFile } from "node:fs/promises";
import * as path from "node:path";
import { expect, type FrameLocator, type Locator, type Page } from "@playwright/test";
import { startCodeServer } from "./codeServer";
import { test as base } from "./sandbox";

/** An included file of the example backend. */
const FILE = "PebbleInstrInfo.td";

/** For an action that is tried again if its effect does not show. */
export const BRIEFLY = { timeout: 10_000 };

const START_UP = { timeout: 180_000 };

/** VS Code in the browser, with the example backend as its workspace. */
export class Workbench {
  readonly status: Locator;

  constructor(
    readonly page: Page,
    private readonly url: string,
    private readonly folder: string,
  ) {
    this.status = page.locator('[id="tdlens.tdlens.status"]');
  }

  /** Opens the included file, with the cursor on some text. */
  async open(text: string): Promise<void> {
    const file = path.join(this.folder, FILE);
    const url = new URL(this.url);
    const at = `vscode-remote://${url.host}${encodeURI(file)}:${await this.placeOf(text)}`;
    url.searchParams.set("folder", this.folder);
    url.searchParams.set(
      "payload",
      JSON.stringify([
        ["openFile", at],
        ["gotoLineMode", "true"],
      ]),
    );
    await this.page.goto(url.toString().replaceAll("+", "%20"));
    await expect(this.status).toBeVisible(START_UP);
  }

  async reload(): Promise<void> {
    // An address that names a file to open keeps VS Code from restoring its other tabs.
    const url = this.page.url().replace(/&payload=[^&]*/, "");
    await this.page.evaluate((address) => history.replaceState(null, "", address), url);
    const loaded = this.page.waitForEvent("load", START_UP);
    await this.command("Developer: Reload Window");
    await loaded;
    await expect(this.page.locator("iframe.webview.ready:visible")).toBeVisible(START_UP);
  }

  async expectRoot(root: string): Promise<void> {
    const ready = new RegExp(`${root} · LLVM \\d+( \\(built-in\\))?$`);
    await expect(this.status).toHaveText(ready, START_UP);
  }

  /** "LINE:COLUMN" of some text in the file on disk. */
  async placeOf(text: string): Promise<string> {
    const source = await readFile(path.join(this.folder, FILE), "utf8");
    expect(source).toContain(text);
    const before = source.slice(0, source.indexOf(text)).split("\n");
    return `${before.length}:${(before.at(-1)?.length ?? 0) + 1}`;
  }

  async goTo(text: string): Promise<void> {
    await this.page.getByRole("tab", { name: FILE }).click();
    const place = await this.placeOf(text);
    await this.quickly(`:${place}`, /line \d+/i);
    await this.expectCursor(place);
  }

  /** The place is "LINE:COLUMN" or only a line. */
  async expectCursor(place: string): Promise<void> {
    const [line = "", column = ""] = place.split(":");
    await expect(this.page.locator('[id="status.editor.selection"]')).toContainText(
      `Ln ${line}, Col ${column}`,
    );
  }

  async command(title: string): Promise<void> {
    await this.quickly(`>${title}`, title);
  }

  async useTheme(name: string): Promise<void> {
    await this.command("Preferences: Color Theme");
    await this.page.getByPlaceholder("Select Color Theme").fill(name);
    await this.pick(name);
  }

  /** Picks from the list that is open. */
  async pick(label: string | RegExp): Promise<void> {
    await this.choice(label).click();
  }

  /** The line of the editor that holds some text. */
  line(text: string): Locator {
    return this.page.locator(".editor-instance .view-line", { hasText: text });
  }

  /** The page of the panel that is in front. */
  panel(): FrameLocator {
    return this.page
      .locator("iframe.webview.ready:visible")
      .contentFrame()
      .frameLocator("#active-frame");
  }

  async screenshot(name: string): Promise<void> {
    await this.page.mouse.move(0, 0);
    await this.page.screenshot({ path: test.info().outputPath(`${name}.png`) });
  }

  private choice(label: string | RegExp): Locator {
    return this.page.locator(".quick-input-list .monaco-list-row", { hasText: label }).first();
  }

  /** A panel that is still loading may take the focus, which closes the quick input. */
  private async quickly(input: string, label: string | RegExp): Promise<void> {
    await expect(async () => {
      await this.page.keyboard.press("F1");
      await this.page.locator(".quick-input-box input").fill(input, BRIEFLY);
      await this.choice(label).click(BRIEFLY);
    }).toPass();
  }
}

export const test = base.extend<{ trusted: boolean; code: Workbench }>({
  trusted: [true, { option: true }],
  code: async ({ page, sandbox, backend, trusted }, use) => {
    const server = await startCodeServer(sandbox, trusted);
    await use(new Workbench(page, server.url, backend));
    await server.stop();
  },
});
