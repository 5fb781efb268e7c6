// Shows cells as src/base/util/units.cpp shows them in the other formats.
import type { Cell, Column, Table, Unit } from "./report";
import { say, withMarks } from "./translation";

const numberFormats = Array.from({ length: 10 }, (_, digits) => digits).map(
  (digits) => new Intl.NumberFormat("en-US", { maximumFractionDigits: digits }),
);

export function formatNumber(value: number, decimals = 0): string {
  return withMarks(numberFormats[decimals]?.format(value) ?? "");
}

/** With more decimals where it takes them to show three digits. */
function formatSignificant(value: number, decimals: number): string {
  const needed = value === 0 ? 0 : 2 - Math.floor(Math.log10(Math.abs(value)));
  return formatNumber(value, Math.min(9, Math.max(decimals, needed)));
}

const symbols: Partial<Record<Unit, string>> = {
  kilobytes: "KB",
  megabytes: "MB",
  gigabytes: "GB",
  terabytes: "TB",
  minutes: "min",
  hours: "h",
  years: "years",
  days: "days",
  seconds: "s",
  bytes: "B",
  share: "%",
};

/** In English, as it is typed. Empty for what has none. */
export function symbolOf(unit: Unit): string {
  return symbols[unit] ?? "";
}

/** For the controls of the app, which are English. */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

function formatDuration(seconds: number): string {
  const pairs = [
    [86400, say("d"), 3600, say("h")],
    [3600, say("h"), 60, say("min")],
    [60, say("min"), 1, say("s")],
  ] as const;
  for (const [large, largeLabel, small, smallLabel] of pairs) {
    if (seconds < large) continue;
    const rest = Math.floor((seconds % large) / small);
    return `${formatNumber(Math.floor(seconds / large))} ${largeLabel}${rest ? ` ${rest} ${smallLabel}` : ""}`;
  }
  return `${formatSignificant(seconds, 2)} ${say("s")}`;
}

function formatBytes(bytes: number): string {
  const labels = ["B", "KB", "MB", "GB", "TB"];
  let unit = 0;
  for (; Math.abs(bytes) >= 1024 && unit + 1 < labels.length; unit++) bytes /= 1024;
  return `${formatNumber(bytes, Math.abs(bytes) < 10 ? 2 : 1)} ${labels[unit] ?? ""}`;
}

/** `iso` is a date, and may go on with a time. */
function formatDate(iso: string): string {
  return iso.replace(
    /^(\d{4})-(\d\d)-(\d\d)(T?)/,
    (_, year: string, month: string, day: string, time: string) =>
      say("{year}-{month}-{day}", { year, month, day }) + (time && " "),
  );
}

export function formatCell(cell: Cell | undefined, unit: Unit): string {
  if (cell === null || cell === undefined) return "";
  if (typeof cell === "string") return unit === "time" || unit === "date" ? formatDate(cell) : cell;
  switch (unit) {
    case "seconds":
      return formatDuration(cell);
    case "bytes":
      return formatBytes(cell);
    case "share":
      return `${formatSignificant(cell * 100, 1)} %`;
    case "days":
      return say("{days:# day|# days}", { days: formatSignificant(cell, 1) });
    case "years":
      return say("{years:# year|# years}", { years: formatSignificant(cell, 2) });
    case "hours":
      return `${formatSignificant(cell, 2)} ${say("h")}`;
    case "minutes":
      return `${formatSignificant(cell, 2)} ${say("min")}`;
    case "count":
      return Math.abs(cell) < 100 ? formatSignificant(cell, 1) : formatNumber(cell);
    case "id":
      return String(cell);
    default:
      return `${formatSignificant(cell, 2)} ${symbolOf(unit)}`.trim();
  }
}

/** A cell of this column, in the report's language. */
export function shownIn(column: Column | undefined, cell: Cell | undefined): string {
  // The cell may be any text of the user's, such as "constructor".
  const word: unknown = typeof cell === "string" && column?.words?.[cell];
  return typeof word === "string" ? word : formatCell(cell, column?.unit ?? "text");
}

/** A cell as people read it. The report's own text comes first, since only that says "at most". */
export function textOf(table: Table, row: number, column: number): string {
  return table.display?.[row]?.[column] ?? shownIn(table.columns[column], table.rows[row]?.[column]);
}

export function isNumeric(unit: Unit): boolean {
  return !["text", "time", "date", "clock"].includes(unit);
}

/** Charts run on UTC, so that the reader's own zone cannot shift the SAP system's clock. */
export function toMillis(time: Cell | undefined): number {
  return Date.parse(`${String(time)}Z`);
}

/** "02:15", of a time as `toMillis` gives it. */
export function formatTimeOfDay(millis: number): string {
  return new Date(millis).toISOString().slice(11, 16);
}
