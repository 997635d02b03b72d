/** The server's additions to LSP, which docs/editors.md describes. Absent values are left out. */
import { NotificationType, RequestType } from "vscode-jsonrpc";
import type { Location, Position, TextDocumentIdentifier } from "vscode-languageclient";

/** Names a document, and through it a root. */
export interface About {
  textDocument: TextDocumentIdentifier;
}

export interface Place extends About {
  position: Position;
}

export interface RootStatus {
  root: string;
  release: number;
  builtinIncludes: boolean;
  state: "working" | "ready" | "asleep" | "failed";
  detail: string;
  generation: number;
}

export interface DocumentStatus {
  status: RootStatus;
  roots: string[];
  notes: string[];
}

/** What every mention of a row of the matcher table has. */
export interface RowSummary {
  offset: number;
  code: string;
  meaning: string;
}

export interface Row extends RowSummary {
  index: number;
  depth: number;
  comment: string;
  patterns: number;
  location?: Location;
  defm?: Location;
  cases?: { label: string; offset: number }[];
  /** Names the row across edits. */
  anchor?: object;
  entry?: { record: string; source: string; result: string; complexity: number };
}

export interface TablePage {
  generation: number;
  encoding: number;
  bytes: number;
  entries: number;
  total: number;
  /** Whether the table may lack entries, so that its offsets cannot be trusted. */
  partial: boolean;
  rows: Row[];
}

/** A place in a file that a URI names. Unlike LSP, it counts from 1. */
export interface SourcePoint {
  file: string;
  line: number;
  column: number;
}

export interface Pattern {
  source: string;
  result: string;
  location?: SourcePoint;
}

export interface Remark {
  description: string;
  location?: SourcePoint;
}

/** A DAG, which has a drawing, or a block of machine code. */
export interface View {
  lines: string[];
  dot?: string;
}

export interface Step extends RowSummary {
  node: string;
  passed: boolean;
}

export interface Match {
  node: string;
  text: string;
  steps: Step[];
  winner?: Pattern;
  byCpp?: boolean;
  effects: string[];
  nearest: (Pattern & { check: RowSummary; reason: string })[];
}

export interface Stage {
  name: string;
  before: View;
  after: View;
  changes: Remark[];
  stop?: string;
  matches?: Match[];
}

export interface Assumption {
  name: string;
  value: boolean;
  reason: string;
}

export interface Headline {
  kind: "wins" | "loses" | "rewritten" | "mismatch" | "stopped" | "unselected" | "selected";
  title: string;
  reason: string;
  pattern?: Pattern;
  winner?: Pattern;
  check?: RowSummary;
}

export interface NodeValue {
  node: string;
  value: string;
}

export interface Counterexample {
  text: string;
  inputs: Record<string, string>;
  source: NodeValue[];
  result: NodeValue[];
  location?: SourcePoint;
}

export interface Run {
  counterexample?: Counterexample;
  headline: Headline;
  instructions: { opcode: string }[];
  assumptions: Assumption[];
  faults: { kind: string; message: string; location?: SourcePoint }[];
  features: string[];
  notes: Remark[];
  stages: Stage[];
}

export interface RunInput {
  dag: string;
  features: string[];
  assume: Record<string, boolean>;
  /** Names the pattern that the run is about. */
  pattern?: string;
}

export interface LogEvent {
  kind: string;
  line: number;
  text: string;
  function?: string;
  block?: string;
  byCpp?: boolean;
  row?: RowSummary;
  patternCount?: number;
  pattern?: Pattern;
}

export interface Trace {
  events: LogEvent[];
  warning?: string;
}

export interface ChangedNode {
  flags: string;
  block: string;
  node: string;
  old: string;
  new: string;
  oldPattern: { text: string; place: string };
  newPattern?: Pattern;
  unselected?: string;
  assumptions: string[];
}

export interface Impact {
  summary: string;
  changes: {
    test: string;
    function: string;
    certain: boolean;
    verdict: string;
    nodes: ChangedNode[];
  }[];
}

const request = <Params, Result>(name: string) =>
  new RequestType<About & Params, Result, void>(`tdlens/${name}`);

export const statusChanged = new NotificationType<RootStatus>("tdlens/statusChanged");
export const status = request<About, DocumentStatus | null>("status");
export const impact = request<About, Impact | null>("impact");

/** The requests that a panel's page may send to the server. */
export const queries = {
  tableRows: request<{ first: number; count: number }, TablePage>("tableRows"),
  rowAtOffset: request<{ offset: number }, Row | null>("rowAtOffset"),
  rowsAtPosition: request<Place, Row[]>("rowsAtPosition"),
  rowAtAnchor: request<{ anchor: object }, Row | null>("rowAtAnchor"),
  searchRows: request<{ query: string }, { rows: number[]; total: number }>("searchRows"),
  features: request<About, string[]>("features"),
  sample: request<Place, RunInput>("sample"),
  example: request<Place, RunInput>("example"),
  select: request<RunInput & { dump: boolean }, Run>("select"),
  trace: request<{ log: string }, Trace>("trace"),
};
