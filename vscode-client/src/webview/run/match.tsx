import { useLayoutEffect, useRef } from "preact/hooks";
import type { Match, Step } from "../../protocol";
import { clamp, listKeys } from "../keys";
import { Code, OffsetLink, openRow, PatternLine } from "../widgets";

interface StepsProps {
  match: Match;
  step: Step;
  onStep: (step: Step) => void;
}

/** The rows that the table ran on one node, and the one being tried. */
export function Steps({ match: { steps }, step, onStep }: StepsProps) {
  const list = useRef<HTMLOListElement>(null);
  const at = steps.indexOf(step);
  const move = listKeys(at, steps.length, (index) => onStep(steps[index] ?? step));

  // Unlike scrollIntoView, this leaves the page where it is.
  useLayoutEffect(() => {
    const view = list.current;
    const item = view?.children[at];
    if (view && item instanceof HTMLElement) {
      const bottom = item.offsetTop + item.offsetHeight - view.clientHeight;
      view.scrollTop = clamp(view.scrollTop, bottom, item.offsetTop);
    }
  }, [steps, at]);

  return (
    <figure class="rows">
      <figcaption>Table rows tried</figcaption>
      <ol
        ref={list}
        role="listbox"
        aria-label="Table rows tried"
        aria-activedescendant={`step-${at}`}
        tabIndex={0}
        onKeyDown={(event) => (event.key === "Enter" ? openRow(step.offset) : move(event))}
      >
        {steps.map((each, index) => (
          <li
            id={`step-${index}`}
            role="option"
            class={index > at ? "ahead" : undefined}
            aria-selected={index === at}
            title={each.meaning}
            onClick={() => onStep(each)}
            onDblClick={() => openRow(each.offset)}
          >
            <span
              class={each.passed ? "passed" : "failed"}
              aria-label={each.passed ? "passed" : "failed"}
            >
              {each.passed ? "✓" : "✗"}
            </span>
            <span class="offset muted">{each.offset}</span>
            <span>{each.meaning}</span>
          </li>
        ))}
      </ol>
      <p class="tried">
        <OffsetLink offset={step.offset} /> <Code text={step.code} />
      </p>
    </figure>
  );
}

/** The pattern that won a node and what it did, or those that came nearest. */
export function Verdict({ match: { winner, byCpp, effects, nearest } }: { match: Match }) {
  return (
    <div class="verdict">
      {winner ? (
        <p>
          <b class="passed">Winner</b> <PatternLine pattern={winner} />
        </p>
      ) : byCpp ? (
        <b>Selected by the backend's C++</b>
      ) : (
        <b class="failed">No pattern matches</b>
      )}
      <ul class="remarks">
        {effects.map((effect) => (
          <li>{effect}</li>
        ))}
        {nearest.map((miss) => (
          <li>
            <PatternLine pattern={miss} />
            <p>
              fails at <OffsetLink offset={miss.check.offset} />: {miss.reason}
            </p>
          </li>
        ))}
      </ul>
    </div>
  );
}
