/** The keys that move through a list of some length, and where each leads from an index. */
export function indexAfter(
  key: string,
  index: number,
  length: number,
  page = 10,
): number | undefined {
  const moves: Partial<Record<string, number>> = {
    ArrowUp: index - 1,
    ArrowLeft: index - 1,
    ArrowDown: index + 1,
    ArrowRight: index + 1,
    PageUp: index - page,
    PageDown: index + page,
    Home: 0,
    End: length - 1,
  };
  const next = moves[key];
  return next === undefined ? undefined : clamp(next, 0, length - 1);
}

/** A key handler that moves through a list. Keys with a modifier are left to VS Code. */
export function listKeys(
  index: number,
  length: number,
  go: (index: number) => void,
  page?: number,
) {
  return (event: KeyboardEvent) => {
    const next = indexAfter(event.key, index, length, page);
    if (next === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    go(next);
  };
}

/** The lower bound wins where the two cross. */
export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}
