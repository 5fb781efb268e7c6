import { shownIn } from "../format";
import type { Cell, Table } from "../report";
import type { PageQuery, TablePage } from "./live";

const collator = new Intl.Collator("en", { numeric: true });

/** Empty cells come last in either direction. */
function compare(a: Cell, b: Cell, descending: boolean): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  const order =
    typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b));
  return descending ? -order : order;
}

/** A page of the rows that the browser has. */
export function localPage(table: Table, query: PageQuery): TablePage {
  const wanted = query.search.trim().toLowerCase();
  const sorted = table.columns.findIndex((column) => column.key === query.sort);
  const found = table.rows
    .map((row, index) => ({ row, index }))
    .filter(
      ({ row, index }) =>
        !wanted ||
        table.columns.some((column, i) =>
          (table.display?.[index]?.[i] ?? shownIn(column, row[i])).toLowerCase().includes(wanted),
        ),
    );
  const sortKey = (cell: Cell = null): Cell =>
    table.columns[sorted]?.words && typeof cell === "string" ? shownIn(table.columns[sorted], cell) : cell;
  if (sorted >= 0)
    found.sort((a, b) => compare(sortKey(a.row[sorted]), sortKey(b.row[sorted]), query.descending));
  const shown = found.slice(query.offset, query.offset + query.limit);
  const display = table.display && shown.map(({ index }) => table.display?.[index] ?? []);
  return { table: { ...table, rows: shown.map(({ row }) => row), display }, matches: found.length };
}
