import type { RefObject } from "preact";
import { useState } from "preact/hooks";
import type { Subject } from "../../channel";
import { queries, type Assumption } from "../../protocol";
import { useQuery } from "../host";

interface EntryProps {
  label: string;
  placeholder: string;
  action: string;
  text: string;
  field?: RefObject<HTMLTextAreaElement>;
  onInput: (text: string) => void;
  onSubmit: () => void;
}

/** A text to type or paste, and the button that sends it. */
export function Entry(props: EntryProps) {
  const { label, placeholder, action, text, field, onInput, onSubmit } = props;
  return (
    <div class="entry">
      <textarea
        ref={field}
        aria-label={label}
        placeholder={placeholder}
        spellcheck={false}
        rows={Math.min(text.split("\n").length + 1, 5)}
        value={text}
        onInput={(event) => onInput(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) onSubmit();
        }}
      />
      <button class="primary" title="Ctrl+Enter" disabled={!text.trim()} onClick={onSubmit}>
        {action}
      </button>
    </div>
  );
}

const NO_PARAMS = {};

interface FeaturesProps {
  subject: Subject;
  chosen: string[];
  onChange: (features: string[]) => void;
}

export function Features({ subject, chosen, onChange }: FeaturesProps) {
  const known = useQuery(queries.features, subject, NO_PARAMS).value ?? [];
  const [filter, setFilter] = useState("");
  // A chosen feature that an edit has removed must stay, so that it can be turned off.
  const names = [...new Set([...known, ...chosen])].filter((name) =>
    name.toLowerCase().includes(filter.trim().toLowerCase()),
  );
  const toggle = (name: string) =>
    onChange(chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name]);
  return (
    <details class="features">
      <summary>
        Features: {chosen.length === 0 && <span class="muted">none</span>}
        {chosen.map((name) => (
          <span class="chip">{name}</span>
        ))}
      </summary>
      <input
        aria-label="Filter features"
        placeholder="Filter"
        value={filter}
        onInput={(event) => setFilter(event.currentTarget.value)}
      />
      <div class="choices">
        {names.map((name) => (
          <label key={name}>
            <input type="checkbox" checked={chosen.includes(name)} onChange={() => toggle(name)} />
            {name}
          </label>
        ))}
      </div>
    </details>
  );
}

interface AssumptionsProps {
  made: Assumption[];
  flipped: Record<string, boolean>;
  onChange: (flipped: Record<string, boolean>) => void;
}

/** What the run had to assume about C++ that cannot be read. */
export function Assumptions({ made, flipped, onChange }: AssumptionsProps) {
  const anyFlipped = Object.keys(flipped).length > 0;
  if (made.length === 0 && !anyFlipped) return null;
  // A second click takes the first back, and so gives the run as it was.
  const flip = (name: string, value: boolean) => {
    const others = Object.entries(flipped).filter(([each]) => each !== name);
    onChange(
      Object.fromEntries(Object.hasOwn(flipped, name) ? others : [...others, [name, value]]),
    );
  };
  return (
    <section class="assumptions" aria-label="Assumptions">
      <div class="bar">
        <h3>Assumptions</h3>
        {anyFlipped && (
          <button class="link" onClick={() => onChange({})}>
            Reset
          </button>
        )}
      </div>
      {made.map(({ name, value, reason }) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={flipped[name] ?? value}
            onChange={(event) => flip(name, event.currentTarget.checked)}
          />
          <code>{name}</code> <span class="muted">{reason}</span>
        </label>
      ))}
    </section>
  );
}
