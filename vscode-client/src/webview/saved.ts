/** What a page keeps while its window is reloaded. */
import { useState } from "preact/hooks";

export const webview = acquireVsCodeApi<Record<string, unknown>>();

export function save(key: string, value: unknown): void {
  webview.setState({ ...webview.getState(), [key]: value });
}

/** A state that starts from where it was before the reload. */
export function useSaved<T>(key: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => (webview.getState()?.[key] as T | undefined) ?? initial);
  const set = (next: T) => {
    save(key, next);
    setValue(() => next);
  };
  return [value, set];
}
