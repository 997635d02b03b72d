import type { DocumentStatus } from "../protocol";
import { fileName } from "../text";

/** What the status item shows. The tooltip is plain text. */
export interface StatusText {
  text: string;
  tooltip: string;
  failed: boolean;
}

const ICONS = { working: "sync~spin", ready: "check", asleep: "debug-pause", failed: "error" };

export function describeServer(failure: string | undefined): StatusText {
  return failure === undefined
    ? { text: "$(sync~spin) tdlens", tooltip: "tdlens is starting.", failed: false }
    : { text: "$(error) tdlens", tooltip: failure, failed: true };
}

export function describeRoot({ status, roots, notes }: DocumentStatus): StatusText {
  const root = fileName(status.root);
  const parts = [root, `LLVM ${status.release}${status.builtinIncludes ? " (built-in)" : ""}`];
  if (status.state === "working" && status.detail) parts.push(status.detail);
  const tooltip = [
    `tdlens analyses this file as part of ${root}.`,
    ...(status.state === "failed" ? [status.detail] : []),
    ...notes,
    ...(roots.length > 1 ? [`${roots.length} roots include it. Click to switch.`] : []),
  ];
  return {
    text: `$(${ICONS[status.state]}) ${parts.join(" · ").replaceAll("$(", "\\$(")}`,
    tooltip: tooltip.join("\n"),
    failed: status.state === "failed",
  };
}
