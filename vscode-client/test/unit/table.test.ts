import { describe, expect, test } from "vitest";
import { parseOffset } from "../../src/webview/table/offset";
import { ROW_HEIGHT, Scrolling } from "../../src/webview/table/scrolling";

const FIT = 30;
const view = (total: number) => new Scrolling(total, FIT * ROW_HEIGHT + 7);

describe.each([0, 10, FIT, 1_000, 900_000, 3_000_000])("a table of %i rows", (total) => {
  const scrolling = view(total);
  const lastTop = Math.max(0, total - FIT);
  const tops = [0, 1, 99, 100, lastTop >> 1, lastTop - 1, lastTop].filter(
    (top) => top >= 0 && top <= lastTop,
  );

  test("fits in a box that browsers can lay out, and ends where the box does", () => {
    expect(scrolling.range).toBeLessThan(2 ** 23);
    expect(scrolling.topRowAt(scrolling.range)).toBe(lastTop);
  });

  test("can be scrolled to a row although the browser rounds to pixels", () => {
    expect(tops.map((top) => scrolling.topRowAt(Math.round(scrolling.scrollTopOf(top))))).toEqual(
      tops,
    );
  });

  test("fetches the rows in view and few more", () => {
    for (const top of tops) {
      const { first, count } = scrolling.rowsAround(top);
      expect(first).toBeLessThanOrEqual(top);
      expect(first + count).toBeGreaterThan(top + FIT);
      expect(count).toBeLessThanOrEqual(400);
    }
  });
});

test.each([
  ["leaves a visible row alone", 110, 100],
  ["scrolls by one for the next row", 130, 101],
  ["scrolls by one for the previous row", 99, 99],
  ["centres a distant row", 500, 485],
  ["stops at the end", 999, 970],
])("showing a row %s", (_, row, top) => {
  expect(view(1_000).topRowShowing(row, 100)).toBe(top);
});

test.each([
  [" 4310 ", 4310],
  ["Match failed at index 4310", 4310],
  ["t12: Skipped scope entry (due to false predicate) at index 14, continuing at 98", 14],
  ["/*  4310*/ OPC_CheckChild1TypeI32,", 4310],
  ["i32", undefined],
  ["(add GR16:$a, 255)", undefined],
  ["Instrs.td:434", undefined],
  ["99999999999", undefined],
])("the offset in %j is %s", (text, offset) => {
  expect(parseOffset(text)).toBe(offset);
});
