// The JSON that src/output/render/json.cpp writes.

export type Unit =
  | "text"
  | "count"
  | "id"
  | "number"
  | "seconds"
  | "bytes"
  | "days"
  | "share"
  | "time"
  | "date"
  | "clock"
  | "kilobytes"
  | "megabytes"
  | "gigabytes"
  | "terabytes"
  | "minutes"
  | "hours"
  | "years"
  | "mixed";
export type Cell = string | number | null;
export type Severity = "critical" | "warning" | "info";

export interface Column {
  key: string;
  label: string;
  unit: Unit;
  for_programs?: boolean;
  /** In a translated report: what people read for our words in the cells, which stay English. */
  words?: Record<string, string>;
}

export interface Table {
  title: string;
  section: string;
  note: string;
  columns: Column[];
  rows: Cell[][];
  /** The rows as text, where a column has several units or a figure is "at most". */
  display?: string[][];
  left_out: number;
  /** The places of the rows that stand for no one name, such as "(no job found)". */
  unnamed_rows?: number[];
}

export interface TimeSpan {
  from: string;
  to: string;
}

export interface Chart extends Table {
  kind: "bars" | "steps" | "points" | "heatmap" | "timeline" | "lines" | "tornado" | "states" | "treemap";
  group: string;
  span: TimeSpan | null;
  bands: TimeSpan[];
  /** The place on the axis that the user has chosen. */
  mark: Cell;
  /** Where the axis of the values ends, if outliers go beyond it. */
  ceiling: number | null;
}

/** A page of the web app, with its inputs. */
export interface PageLink {
  page: string;
  options: Record<string, string>;
}

export interface Finding {
  rule: string;
  title: string;
  severity: Severity;
  /** It is the same in every language. */
  subject: string;
  subject_label: string;
  summary: string;
  action: string;
  /** If the action is a recipe. */
  steps: string[];
  evidence: Record<string, Cell>;
  facts: { label: string; display: string }[];
  chart: string | null;
  focus: TimeSpan | null;
  accepted: string | null;
  /** Only in a report on several systems. */
  system: string | null;
  /** "rule:subject", or "system/rule:subject", of the finding that has the same cause and stands for both. */
  under: string | null;
  owner: string | null;
  link: (PageLink & { label: string }) | null;
}

export interface Figure {
  key: string;
  label: string;
  section: string;
  display: string;
  headline: boolean;
  basis: "measured" | "assumed" | "calculated";
}

export interface Input {
  file: string;
  table: string;
  rows: number;
  rejected: number;
  format: string;
  encoding: string;
  skipped_by_reason: Record<string, number>;
}

export interface Report {
  title: string;
  system: string | null;
  /** For a paper, such as a change request: the ids of its tables and charts. */
  paper: string[] | null;
  /** What a provider puts at the head of a report for a customer. The logo is a data URL. */
  letterhead: { provider: string | null; logo: string | null; comment: string[] };
  version: string;
  as_of: string | null;
  zone: string | null;
  selection: string | null;
  rating: "unrated" | "green" | "yellow" | "red";
  verdict: string;
  /** It comes from a calculator, and rates no system. */
  estimate: boolean;
  /** In a translated report: the viewer's own texts, and the names of the sections, by their English. */
  texts?: Record<string, string>;
  section_words: Partial<Record<string, string>>;
  translation_note: string | null;
  inputs: Input[];
  skipped_files: { message: string }[];
  warnings: { message: string; file: string | null }[];
  metrics: Record<string, Cell>;
  figures: Figure[];
  findings: Finding[];
  findings_left_out: number;
  accepted: Finding[];
  gaps: { question: string; table: string; how: string }[];
  assumptions: string[];
  charts: Record<string, Chart>;
  tables: Record<string, Table>;
}

/** The cell of `row` in the column with this key. */
export function cellOf(table: Table, row: Cell[], key: string): Cell {
  return row[table.columns.findIndex((column) => column.key === key)] ?? null;
}
/** "PRD: Basis report". */
export function fullTitle({ system, title }: Report): string {
  return system && !title.includes(system) ? `${system}: ${title}` : title;
}
