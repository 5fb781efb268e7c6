// What the web app adds to a report. A saved report has none of it.
import { createContext } from "preact";
import type { Cell, Finding, Table } from "../report";

export interface PageQuery {
  search: string;
  /** The key of a column, or empty. */
  sort: string;
  descending: boolean;
  offset: number;
  limit: number;
}

export interface TablePage {
  table: Table;
  matches: number;
}

export type PageSource = (query: PageQuery, signal: AbortSignal) => Promise<TablePage>;

export interface Link {
  label: string;
  href: string;
}

/** Those of a job, or only the one that began at `start`. */
export interface MarkedRuns {
  job: string;
  start?: string;
}

export interface Live {
  /** The rows of a table that came only in part. */
  pagesOf: (id: string) => PageSource;
  /** Where the cell of `key` leads. `cell` gives any cell of its row. */
  cellLink: (key: string, cell: (key: string) => Cell) => string | undefined;
  findingLink: (finding: Finding) => Link | undefined;
  acceptLink: (finding: Finding) => Link | undefined;
  /** With this, the bars of a timeline can be dragged to another time of day. */
  moveJob?: (job: string, time: string) => void;
  /** The runs that a timeline points out. */
  marked?: MarkedRuns;
}

export const LiveContext = createContext<Live | null>(null);
