import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { toHost } from "../channel";
import type { Pattern, SourcePoint } from "../protocol";
import { fileName } from "../text";
import { host } from "./host";
import { listKeys } from "./keys";
import { tokenize } from "./tokens";

export function openSource(point: SourcePoint): void {
  void host.sendNotification(toHost.openSource, point);
}

export function openRow(offset: number): void {
  void host.sendNotification(toHost.openRow, { offset });
}

export function SourceLink({ to, tabIndex }: { to: SourcePoint | undefined; tabIndex?: number }) {
  if (!to) return null;
  return (
    <button type="button" class="link source" tabIndex={tabIndex} onClick={() => openSource(to)}>
      {fileName(to.file)}:{to.line}
    </button>
  );
}

export function OffsetLink({ offset }: { offset: number }) {
  return (
    <button
      type="button"
      class="link offset"
      title="Show in the matcher table"
      onClick={() => openRow(offset)}
    >
      {offset}
    </button>
  );
}

/** A table row, a pattern or a line of a dump, coloured. */
export function Code({ text }: { text: string }) {
  return (
    <code>
      {tokenize(text).map((token) =>
        token.kind ? <span class={`token-${token.kind}`}>{token.text}</span> : token.text,
      )}
    </code>
  );
}

export function PatternLine({ pattern }: { pattern: Pattern }) {
  return (
    <span>
      <Code text={pattern.source} /> → <Code text={pattern.result} />{" "}
      <SourceLink to={pattern.location} />
    </span>
  );
}

export function Notice(props: { level: "error" | "warning"; children: ComponentChildren }) {
  return (
    <p class={`notice ${props.level}`} role={props.level === "error" ? "alert" : "status"}>
      {props.children}
    </p>
  );
}

export function Progress({ busy }: { busy: boolean }) {
  return <div class="progress">{busy && <div role="progressbar" aria-label="Working" />}</div>;
}

interface TabsProps {
  label: string;
  class: string;
  tabs: { title: string; class?: string }[];
  selected: number;
  onSelect: (index: number) => void;
}

/** One tab stop; the arrow keys choose. */
export function Tabs({ label, class: look, tabs, selected, onSelect }: TabsProps) {
  const list = useRef<HTMLDivElement>(null);
  const go = (index: number) => {
    onSelect(index);
    list.current?.querySelectorAll("button")[index]?.focus();
  };
  return (
    <div
      ref={list}
      role="tablist"
      aria-label={label}
      class={look}
      onKeyDown={listKeys(selected, tabs.length, go)}
    >
      {tabs.map((tab, index) => (
        <button
          type="button"
          role="tab"
          class={tab.class}
          aria-selected={index === selected}
          tabIndex={index === selected ? 0 : -1}
          onClick={() => onSelect(index)}
        >
          {tab.title}
        </button>
      ))}
    </div>
  );
}
