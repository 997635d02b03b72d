import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { queries, type Place } from "../../protocol";
import { count } from "../../text";
import { mount, useQuery, type PageProps } from "../host";
import { useSaved } from "../saved";
import { FindField, Notice, Progress } from "../widgets";
import { Grid } from "./grid";
import { parseOffset } from "./offset";
import { useSelection, type Selection } from "./selection";
import "../base.css";
import "./table.css";

/** What the view was last asked to find. Each has a query of the server's. */
interface Wanted {
  place?: Place;
  jump?: { offset: number };
  search?: { query: string };
}

/** The matcher table view. */
function TablePage({ subject, focus }: PageProps) {
  const grid = useRef<HTMLDivElement>(null);
  const selecting = useSelection(subject);
  const { selection, select } = selecting;
  const [following, setFollowing] = useSaved("following", true);
  const [text, setText] = useSaved("search", "");
  const [{ place, jump, search }, want] = useState<Wanted>({});

  useEffect(() => {
    if (!focus) return;
    if ("offset" in focus) {
      want({ jump: focus });
    } else if (focus.takeKeyboard || following) {
      want({ place: focus.place });
    }
    if ("offset" in focus || focus.takeKeyboard) grid.current?.focus();
  }, [focus]);

  // An edit asks the queries again, but only a new question moves the selection.
  const statement = useQuery(queries.rowsAtPosition, subject, place);
  const hits = useQuery(queries.searchRows, subject, search);
  const landing = useQuery(queries.rowAtOffset, subject, jump);
  // Until a search is answered, `hits` still holds the rows of the one before.
  const found = hits.params === search ? hits.value : undefined;
  const marked = (search ? found?.rows : statement.value?.map((row) => row.index)) ?? [];
  const showMarked = () => {
    const index = marked.includes(selection.index) ? selection.index : marked[0];
    if (index !== undefined) select({ index });
  };
  // These run before an answer is painted, or they would undo a key that is pressed right after.
  useLayoutEffect(() => statement.params && showMarked(), [statement.params]);
  useLayoutEffect(() => hits.params && showMarked(), [hits.params]);
  useLayoutEffect(() => {
    if (landing.value) select({ index: landing.value.index });
  }, [landing.params]);
  // After an edit, only a cursor that is followed still tells where the statement is.
  useEffect(() => {
    if (!following && statement.value) want({});
  }, [subject]);

  const find = (backwards: boolean) => {
    const offset = parseOffset(text);
    if (offset !== undefined) {
      want({ jump: { offset } });
      grid.current?.focus();
    } else if (text !== search?.query) {
      want(text.trim() ? { search: { query: text } } : {});
    } else if (marked.length > 0) {
      select(step(marked, selection, backwards));
    }
  };

  return (
    <>
      <header class="bar">
        <FindField
          label="Search the table"
          placeholder="Instruction, node, opcode, file:line or offset"
          text={text}
          onInput={setText}
          onEnter={find}
        />
        <Marks marked={marked} total={found?.total} selection={selection} onSelect={select} />
        <span class="spacer" />
        <label>
          <input type="checkbox" checked={following} onChange={() => setFollowing(!following)} />
          Follow the cursor
        </label>
      </header>
      <Progress busy={hits.busy} />
      {landing.value === null && (
        <Notice level="warning">The table ends before offset {landing.params?.offset}.</Notice>
      )}
      {found?.total === 0 && <Notice level="warning">No row fits “{search?.query}”.</Notice>}
      <Grid
        subject={subject}
        element={grid}
        selecting={selecting}
        marked={marked}
        onJump={(offset) => want({ jump: { offset } })}
      />
    </>
  );
}

/** The marked row after the selected one, or before it. The ends wrap around. */
function step(marked: number[], { index }: Selection, backwards: boolean): Selection {
  const next = backwards
    ? (marked.findLast((each) => each < index) ?? marked.at(-1))
    : (marked.find((each) => each > index) ?? marked[0]);
  return { index: next ?? index };
}

interface MarksProps {
  marked: number[];
  /** How many rows a search has found, of which only the first may be marked. */
  total: number | undefined;
  selection: Selection;
  onSelect: (selection: Selection) => void;
}

/** Steps through the rows that a search found, or the entries of the statement at the cursor. */
function Marks({ marked, total, selection, onSelect }: MarksProps) {
  if (marked.length < (total === undefined ? 2 : 1)) return null;
  const inOrder = marked.toSorted((a, b) => a - b);
  const at = inOrder.indexOf(selection.index);
  return (
    <>
      <button aria-label="Previous entry" onClick={() => onSelect(step(inOrder, selection, true))}>
        ↑
      </button>
      <button aria-label="Next entry" onClick={() => onSelect(step(inOrder, selection, false))}>
        ↓
      </button>
      <span class="muted marks">
        {at >= 0 && `${at + 1} of `}
        {total === undefined ? count(marked.length, "entry", "entries") : count(total, "row")}
        {total !== undefined && total > marked.length && `; the first ${marked.length} are marked`}
      </span>
    </>
  );
}

// Nothing that was fetched or selected in one root means anything in another.
mount((props) => <TablePage key={props.subject.root} {...props} />);
