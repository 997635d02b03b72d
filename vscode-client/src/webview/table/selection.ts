import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Subject } from "../../channel";
import { queries, type Row } from "../../protocol";
import { useQuery } from "../host";
import { useSaved } from "../saved";

/** The selected row. A new object brings it into view, even if the row is the same. */
export interface Selection {
  index: number;
}

export interface Selecting {
  selection: Selection;
  select: (selection: Selection) => void;
  /** The selected row as it was last fetched, which outlasts scrolling. */
  row: Row | undefined;
  /** Takes the selected row from an up-to-date page. */
  onFetched: (row: Row) => void;
}

/** A selection that stays with its entry when an edit or a reload renumbers the rows. */
export function useSelection(subject: Subject): Selecting {
  const [selection, select] = useState<Selection>({ index: 0 });
  const [row, setRow] = useSaved<Row | undefined>(`row of ${subject.root}`, undefined);
  /** The selection that `row` was fetched for. */
  const fetchedFor = useRef(row && selection);

  const wanted = useMemo(
    () => (row?.anchor && fetchedFor.current === selection ? { anchor: row.anchor } : undefined),
    [subject],
  );
  const asked = useMemo(() => selection, [wanted]);
  const moved = useQuery(queries.rowAtAnchor, subject, wanted);
  useEffect(() => {
    // An entry that the edit has changed is not found, and its place is the best guess.
    if (moved.params && selection === asked) select({ index: (moved.value ?? row)?.index ?? 0 });
  }, [moved.params]);

  const onFetched = (fetched: Row) => {
    if (wanted && selection === asked) return;
    fetchedFor.current = selection;
    setRow(fetched);
  };
  return { selection, select, row: row?.index === selection.index ? row : undefined, onFetched };
}
