import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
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

interface FindProps {
  label: string;
  placeholder: string;
  text: string;
  onInput: (text: string) => void;
  onEnter?: (backwards: boolean) => void;
}

/** A field that Ctrl+F leads to while it is in sight. */
export function FindField({ label, placeholder, text, onInput, onEnter }: FindProps) {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const find = (event.ctrlKey || event.metaKey) && !event.altKey && event.key === "f";
      if (!find || !field.current?.checkVisibility()) return;
      event.preventDefault();
      event.stopPropagation();
      field.current.focus();
      field.current.select();
    };
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
  return (
    <input
      ref={field}
      class="find"
      aria-label={label}
      placeholder={placeholder}
      spellcheck={false}
      value={text}
      onInput={(event) => onInput(event.currentTarget.value)}
      onKeyDown={(event) => event.key === "Enter" && onEnter?.(event.shiftKey)}
    />
  );
}

/** Scrolls a box, and nothing around it, so that something in it is in sight. */
export function reveal(box: Element, item: Element): void {
  const [outer, inner] = [box.getBoundingClientRect(), item.getBoundingClientRect()];
  const away = (start: "left" | "top", end: "right" | "bottom") =>
    inner[start] < outer[start] || inner[end] > outer[end]
      ? (inner[start] + inner[end] - outer[start] - outer[end]) / 2
      : 0;
  box.scrollBy(away("left", "right"), away("top", "bottom"));
}

interface TabsProps {
  label: string;
  class: string;
  tabs: { title: string; class?: string; hint?: string }[];
  selected: number;
  onSelect: (index: number) => void;
}

/** One tab stop; the arrow keys choose. */
export function Tabs({ label, class: look, tabs, selected, onSelect }: TabsProps) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const tab = list.current?.children[selected];
    if (list.current && tab) reveal(list.current, tab);
  }, [selected]);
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
          title={tab.hint}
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
