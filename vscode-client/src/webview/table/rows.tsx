import type { Row, SourcePoint } from "../../protocol";
import { count } from "../../text";
import { Code, SourceLink } from "../widgets";

export function pointOf(location: Row["location"]): SourcePoint | undefined {
  if (!location) return undefined;
  const { line, character } = location.range.start;
  return { file: location.uri, line: line + 1, column: character + 1 };
}

/** The cells of a row. Only an entry's last row shows its link; the details have one for each. */
export function RowCells({ row }: { row: Row }) {
  return (
    <>
      <span role="gridcell" class="offset muted">
        {row.offset}
      </span>
      <span role="gridcell">
        <span class="indent" style={{ "--depth": row.depth }} />
        <Code text={row.code} />
      </span>
      {row.entry ? (
        <span role="gridcell" class="entry">
          <b>{instructionOf(row.entry.result) ?? row.entry.record}</b>
          <SourceLink to={pointOf(row.location)} tabIndex={-1} />
        </span>
      ) : (
        <span role="gridcell" class="muted">
          {row.meaning}
        </span>
      )}
    </>
  );
}

function instructionOf(result: string): string | undefined {
  return /^\((\w+)/.exec(result)?.[1];
}

interface DetailsProps {
  row: Row | undefined;
  onJump: (offset: number) => void;
}

/** All that is known of the selected row. */
export function RowDetails({ row, onJump }: DetailsProps) {
  return (
    <footer aria-label="Selected row" aria-live="polite">
      {row && (
        <>
          <p class="bar">
            <b>Offset {row.offset}</b>
            <span>{row.cases ? "A switch. It fails here if no case fits:" : row.meaning}</span>
            {row.cases?.map(({ label, offset }) => (
              <button class="link" title={`Offset ${offset}`} onClick={() => onJump(offset)}>
                {label}
              </button>
            ))}
          </p>
          <Code text={row.comment ? `${row.code} /* ${row.comment} */` : row.code} />
          {row.entry && (
            <dl>
              <dt>Src</dt>
              <dd>
                <Code text={row.entry.source} />
              </dd>
              <dt>Dst</dt>
              <dd>
                <Code text={row.entry.result} />
              </dd>
            </dl>
          )}
          {row.patterns > 0 && (
            <p class="muted">
              {row.entry
                ? `${row.entry.record || "A pattern"}, complexity ${row.entry.complexity}, at `
                : `Part of ${count(row.patterns, "entry", "entries")}, starting with `}
              <SourceLink to={pointOf(row.location)} />
              {row.defm && ", copied by the defm at "}
              <SourceLink to={pointOf(row.defm)} />
            </p>
          )}
        </>
      )}
    </footer>
  );
}
