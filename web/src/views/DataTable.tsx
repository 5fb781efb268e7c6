import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { counted, formatCell, formatNumber, isNumeric } from "../format";
import type { Cell, Column, Table } from "../report";

interface Order {
  column: number;
  descending: boolean;
}

const pageSize = 10;
const collator = new Intl.Collator("en", { numeric: true });

/** Empty cells come last in either direction. */
function compare(a: Cell, b: Cell, descending: boolean): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  const order =
    typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b));
  return descending ? -order : order;
}

function arrange(table: Table, search: string, order: Order | null): Cell[][] {
  const wanted = search.trim().toLowerCase();
  const matches = (row: Cell[]): boolean =>
    table.columns.some((column, i) => formatCell(row[i], column.unit).toLowerCase().includes(wanted));
  const rows = wanted ? table.rows.filter(matches) : [...table.rows];
  return order
    ? rows.sort((a, b) => compare(a[order.column] ?? null, b[order.column] ?? null, order.descending))
    : rows;
}

function DataCell({ text, column }: { text: string; column: Column }): JSX.Element {
  const marked = ["state", "status", "verdict", "advice"].includes(column.key);
  return (
    <td class={isNumeric(column.unit) ? "number" : text.length > 40 ? "long" : ""}>
      {marked ? (
        <span class="state" data-state={text}>
          {text}
        </span>
      ) : (
        text
      )}
    </td>
  );
}

export function DataTable({ table }: { table: Table }): JSX.Element {
  const [search, setSearch] = useState("");
  const [order, setOrder] = useState<Order | null>(null);
  const [limit, setLimit] = useState(table.rows.length <= 2 * pageSize ? 2 * pageSize : pageSize);
  const rows = useMemo(() => arrange(table, search, order), [table, search, order]);
  const columns = useMemo(
    () =>
      table.columns
        .map((column, index) => ({ column, index }))
        .filter(({ column, index }) => !column.for_programs && table.rows.some((row) => row[index] !== null)),
    [table],
  );
  const sortBy = (index: number, column: Column): void => {
    setOrder({
      column: index,
      descending: order?.column === index ? !order.descending : column.unit !== "text",
    });
  };
  return (
    <div class={`card ${columns.length > 3 && (table.display || columns.length > 4) ? "wide" : "half"}`}>
      <div class="card-head">
        <h3>{table.title}</h3>
        {table.rows.length > 2 * pageSize && (
          <input
            type="search"
            placeholder="Filter"
            aria-label={`Filter: ${table.title}`}
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        )}
      </div>
      <div class="scroll" tabIndex={0} role="region" aria-label={table.title}>
        <table>
          <thead>
            <tr>
              {columns.map(({ column, index }) => (
                <th
                  key={index}
                  scope="col"
                  class={isNumeric(column.unit) ? "number" : ""}
                  aria-sort={
                    order?.column === index ? (order.descending ? "descending" : "ascending") : undefined
                  }
                >
                  <button type="button" onClick={() => sortBy(index, column)}>
                    {column.label}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, limit).map((row, number) => (
              <tr key={number}>
                {columns.map(({ column, index }) => (
                  <DataCell
                    key={index}
                    text={
                      table.display?.[table.rows.indexOf(row)]?.[index] ?? formatCell(row[index], column.unit)
                    }
                    column={column}
                  />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length === 0 && <p class="muted">No row matches.</p>}
      {rows.length > limit && (
        <p class="more">
          <button type="button" class="button" onClick={() => setLimit(limit * 5)}>
            Show more
          </button>
          {`${formatNumber(limit)} of ${counted(rows.length, "row")}`}
        </p>
      )}
      {table.left_out > 0 && (
        <p class="note">{`This page holds the first ${counted(table.rows.length, "row")}, and sorts and filters only those. It leaves out ${formatNumber(table.left_out)} more.`}</p>
      )}
      {table.note && <p class="note">{table.note}</p>}
    </div>
  );
}
