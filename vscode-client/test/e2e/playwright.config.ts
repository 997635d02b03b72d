import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

// The waits are long for the sake of busy machines. Each ends as soon as its condition holds.
export default defineConfig({
  outputDir: "../../target/e2e",
  reporter: "list",
  workers: 1,
  timeout: 600_000,
  expect: { timeout: 90_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 90_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-gpu",
        "--disable-lcd-text",
        "--disable-sync",
        "--disable-quic",
        "--no-first-run",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    },
  },
});
