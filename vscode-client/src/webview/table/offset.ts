/** Reads an offset: a bare number, or the one in a pasted line of llc's log or of the listing. */
export function parseOffset(text: string): number | undefined {
  const digits = (/\bindex (\d+)/.exec(text) ??
    /^\s*(?:\/\*\s*)?(\d+)\s*(?:\*\/|$)/.exec(text))?.[1];
  return digits === undefined || digits.length > 9 ? undefined : Number(digits);
}
