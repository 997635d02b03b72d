import { clamp } from "../keys";

/** In pixels, as in table.css. */
export const ROW_HEIGHT = 20;

/** Browsers cannot lay out a much taller box, so a longer table scrolls at a smaller scale. */
const TALLEST = 6_000_000;

const PAGE = 100;

/** Relates the scroll bar of a view `height` pixels high to a table of `total` rows. */
export class Scrolling {
  /** How many whole rows fit. */
  readonly fit: number;
  /** How far the view can scroll, in pixels. */
  readonly range: number;
  private readonly lastTop: number;

  constructor(total: number, height: number) {
    this.fit = Math.max(1, Math.floor(height / ROW_HEIGHT));
    this.lastTop = Math.max(0, total - this.fit);
    this.range = Math.min(this.lastTop * ROW_HEIGHT, TALLEST);
  }

  topRowAt(scrollTop: number): number {
    const share = this.range === 0 ? 0 : scrollTop / this.range;
    return clamp(Math.round(share * this.lastTop), 0, this.lastTop);
  }

  scrollTopOf(topRow: number): number {
    return this.range === 0 ? 0 : (clamp(topRow, 0, this.lastTop) / this.lastTop) * this.range;
  }

  /** The top row that shows a row: after a short way the nearest, after a long one with context. */
  topRowShowing(row: number, topRow: number): number {
    const nearest = clamp(topRow, row - this.fit + 1, row);
    const top = Math.abs(nearest - topRow) <= 1 ? nearest : row - Math.floor(this.fit / 2);
    return clamp(top, 0, this.lastTop);
  }

  /** The rows to fetch: whole pages, with at least one more on each side of the view. */
  rowsAround(topRow: number): { first: number; count: number } {
    const first = Math.max(0, Math.floor(topRow / PAGE) - 1) * PAGE;
    return { first, count: (Math.ceil(this.fit / PAGE) + 3) * PAGE };
  }
}
