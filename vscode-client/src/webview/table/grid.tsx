import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Subject } from "../../channel";
import { queries } from "../../protocol";
import { count } from "../../text";
import { useQuery } from "../host";
import { listKeys } from "../keys";
import { Notice, openSource, Progress } from "../widgets";
import { pointOf, RowCells, RowDetails } from "./rows";
import { Scrolling } from "./scrolling";
import type { Selecting } from "./selection";

interface GridProps {
  subject: Subject;
  element: RefObject<HTMLDivElement>;
  selecting: Selecting;
  /** The rows that a search found, or those of the statement at the editor's cursor. */
  marked: number[];
  onJump: (offset: number) => void;
}

/** The table. Only the rows in view exist, and only those around them are fetched. */
export function Grid({ subject, element, selecting, marked, onJump }: GridProps) {
  const { selection, select: onSelect } = selecting;
  const height = useHeight(element);
  const [total, setTotal] = useState(0);
  const [scrollTop, setScrollTop] = useState(0);
  const scrolling = new Scrolling(total, height);
  const top = scrolling.topRowAt(scrollTop);
  const around = scrolling.rowsAround(top);
  const wanted = useMemo(() => around, [around.first, around.count]);
  const answer = useQuery(queries.tableRows, subject, wanted);
  const { value: page, error, busy } = answer;
  useLayoutEffect(() => page && setTotal(page.total), [page]);

  useLayoutEffect(() => {
    const view = element.current;
    if (!view) return;
    view.scrollTop = scrolling.scrollTopOf(scrolling.topRowShowing(selection.index, top));
    setScrollTop(view.scrollTop);
  }, [selection, total === 0, height === 0]);

  const rowAt = (index: number) => page?.rows[index - (page.rows[0]?.index ?? 0)];
  const fresh = answer.subject === subject ? rowAt(selection.index) : undefined;
  useLayoutEffect(() => fresh && selecting.onFetched(fresh), [fresh, selection]);
  const open = (index: number) => {
    const source = pointOf((rowAt(index) ?? selecting.row)?.location);
    if (source) openSource(source);
  };
  const move = listKeys(selection.index, total, (index) => onSelect({ index }), scrolling.fit);
  const shown = Math.min(scrolling.fit + 1, total - top);

  return (
    <>
      <Progress busy={busy} />
      {error !== undefined && <Notice level="error">{error}</Notice>}
      <div
        ref={element}
        role="grid"
        aria-label="Matcher table"
        aria-rowcount={total}
        aria-activedescendant={`row-${selection.index}`}
        tabIndex={0}
        onScroll={(event) => setScrollTop(event.currentTarget.scrollTop)}
        onKeyDown={(event) => (event.key === "Enter" ? open(selection.index) : move(event))}
      >
        <div role="rowgroup">
          {Array.from({ length: shown }, (_, line) => top + line).map((index) => {
            const row = rowAt(index);
            return (
              <div
                key={index}
                id={`row-${index}`}
                role="row"
                class={marked.includes(index) ? "marked" : undefined}
                aria-rowindex={index + 1}
                aria-selected={index === selection.index}
                onClick={() => onSelect({ index })}
                onDblClick={() => open(index)}
              >
                {row && <RowCells row={row} />}
              </div>
            );
          })}
        </div>
        <div style={{ height: `${scrolling.range}px` }} />
      </div>
      <RowDetails row={selecting.row ?? rowAt(selection.index)} onJump={onJump} />
      <p class="summary muted">
        {page
          ? `${subject.rootName} · ${count(page.entries, "entry", "entries")} · ` +
            `${count(page.bytes, "byte")} · LLVM ${page.encoding} encoding` +
            (page.partial ? " · entries may be missing, so offsets cannot be trusted" : "")
          : busy && `Building the table of ${subject.rootName}…`}
      </p>
    </>
  );
}

function useHeight(element: RefObject<HTMLElement>): number {
  const [height, setHeight] = useState(0);
  useLayoutEffect(() => {
    const measure = () => setHeight(element.current?.clientHeight ?? 0);
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, [element]);
  return height;
}
