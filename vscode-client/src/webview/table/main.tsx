import { useEffect, useRef, useState } from "preact/hooks";
import { queries, type Place } from "../../protocol";
import { count } from "../../text";
import { mount, useQuery, type PageProps } from "../host";
import { Notice } from "../widgets";
import { Grid, type Selection } from "./grid";
import { parseOffset } from "./offset";
import "../base.css";
import "./table.css";

/** The matcher table view. */
function TablePage({ subject, focus }: PageProps) {
  const grid = useRef<HTMLDivElement>(null);
  const [selection, setSelection] = useState<Selection>({ index: 0 });
  const [following, setFollowing] = useState(true);
  const [place, setPlace] = useState<Place>();
  const [jump, setJump] = useState<{ offset: number }>();

  useEffect(() => {
    if (!focus) return;
    if ("offset" in focus) {
      setJump(focus);
    } else if (focus.takeKeyboard || following) {
      setPlace(focus.place);
      setJump(undefined);
    }
    if ("offset" in focus || focus.takeKeyboard) grid.current?.focus();
  }, [focus]);

  // An edit asks both queries again, but only a new question moves the selection.
  const statement = useQuery(queries.rowsAtPosition, subject, place);
  const marked = statement.value?.map((row) => row.index) ?? [];
  useEffect(() => {
    const [index] = marked;
    if (index !== undefined && !marked.includes(selection.index)) setSelection({ index });
  }, [statement.params]);
  const landing = useQuery(queries.rowAtOffset, subject, jump);
  useEffect(() => {
    if (landing.value) setSelection({ index: landing.value.index });
  }, [landing.params]);

  const goTo = (offset: number) => {
    setJump({ offset });
    grid.current?.focus();
  };

  return (
    <>
      <header class="bar">
        <OffsetField onJump={goTo} />
        <Marks marked={marked} selection={selection} onSelect={setSelection} />
        <span class="spacer" />
        <label>
          <input type="checkbox" checked={following} onChange={() => setFollowing(!following)} />
          Follow the cursor
        </label>
      </header>
      {landing.value === null && (
        <Notice level="warning">The table ends before offset {landing.params?.offset}.</Notice>
      )}
      <Grid
        subject={subject}
        element={grid}
        selection={selection}
        marked={marked}
        onSelect={setSelection}
      />
    </>
  );
}

function OffsetField({ onJump }: { onJump: (offset: number) => void }) {
  const submit = ({
    key,
    currentTarget: field,
  }: {
    key: string;
    currentTarget: HTMLInputElement;
  }) => {
    field.setCustomValidity("");
    if (key !== "Enter") return;
    const offset = parseOffset(field.value);
    if (offset === undefined) {
      field.setCustomValidity("Type an offset, or paste a line such as: Match failed at index 43");
      field.reportValidity();
    } else {
      field.value = "";
      onJump(offset);
    }
  };
  return (
    <input aria-label="Go to offset" placeholder="Go to offset" size={14} onKeyDown={submit} />
  );
}

interface MarksProps {
  marked: number[];
  selection: Selection;
  onSelect: (selection: Selection) => void;
}

/** Steps through the entries of the statement at the cursor. */
function Marks({ marked, selection, onSelect }: MarksProps) {
  if (marked.length < 2) return null;
  const at = marked.indexOf(selection.index);
  const go = (next: number) => onSelect({ index: marked.at(next % marked.length) ?? 0 });
  return (
    <>
      <button aria-label="Previous entry" onClick={() => go(Math.max(at, 0) - 1)}>
        ↑
      </button>
      <button aria-label="Next entry" onClick={() => go(at + 1)}>
        ↓
      </button>
      <span class="muted">
        {at >= 0 && `${at + 1} of `}
        {count(marked.length, "entry", "entries")}
      </span>
    </>
  );
}

mount(TablePage);
